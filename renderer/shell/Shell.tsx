import { useIsMutating } from '@tanstack/react-query';
import { useEffect, useMemo, type ReactNode } from 'react';
import { Outlet, useLocation } from 'react-router';
import { SECOND } from '../../hub/contract/limits.ts';
import { showBadge } from '../data/installed.ts';
import { DirectoryContext, type Directory } from '../data/directory.ts';
import { connection } from '../data/live.ts';
import { isOnPhoneNetwork } from '../data/phone-transport.ts';
import { useHubIdentity, useLimitingProjects, useMe, useNeedsCount, useProfiles } from '../data/queries.ts';
import { watchAbsence } from '../inbox/absence.ts';
import { Sidebar } from '../navigation/Sidebar.tsx';
import { TabBar } from '../navigation/TabBar.tsx';
import { StartCommands } from '../starting/StartCommands.tsx';
import { loadTheRest } from '../ui/loadable.tsx';
import { Notices } from '../ui/Notices.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { useStore } from '../ui/store.ts';
import { useLasting } from '../ui/useLasting.ts';
import { Alerting } from './Alerting.tsx';
import { AwayBanner, DemoBanner, PausedBanner } from './Banners.tsx';
import { GlobalCommands } from './GlobalCommands.tsx';

/** How long the first screen has the network to itself. */
const QUIET_START = SECOND;

export function Shell(): ReactNode {
  const { ready, away } = useStore(connection);
  return (
    <div className="visible-screen flex flex-col safe-sides pt-[env(safe-area-inset-top)]">
      {away && <AwayBanner />}
      {ready && <Workspace />}
    </div>
  );
}

function Workspace(): ReactNode {
  const { pathname } = useLocation();
  const me = useMe();
  const profiles = useProfiles();
  const id = me.data?.agent_id;
  const identity = useHubIdentity();
  const projects = useLimitingProjects(identity.data?.device);
  const directory = useMemo((): Directory | undefined => {
    if (!id || !profiles.data || !identity.data || !projects) return undefined;
    const { handle = id, host_role: role } = profiles.data.get(id) ?? {};
    return {
      me: id,
      handle,
      profiles: profiles.data,
      isSupervisor: (identity.data.local || identity.data.for_devices) && role === 'owner',
      isLocalOwner: identity.data.local && role === 'owner',
      isHost: role === 'owner' || role === 'host',
      isTeam: identity.data.team_url !== null,
      isOnlyHuman: ![...profiles.data.values()].some(
        (each) => each.kind === 'human' && each.agent_id !== id && !each.imported && !each.server,
      ),
      rulesOf: (space) => projects.find(({ name, joined }) => [name, ...joined].includes(space ?? '')),
    };
  }, [id, profiles.data, identity.data, projects]);
  useEffect(() => watchAbsence(), []);
  useEffect(() => {
    const timer = setTimeout(loadTheRest, QUIET_START);
    return () => clearTimeout(timer);
  }, []);

  if (!directory)
    return <NotLoaded what="Belfry" query={[me, identity].find(({ error }) => error) ?? profiles} />;
  return (
    <DirectoryContext value={directory}>
      <div className="flex min-h-0 flex-1">
        <div className="w-58 shrink-0 max-md:hidden">
          <Sidebar />
        </div>
        <main className="flex min-w-0 flex-1 flex-col overflow-hidden bg-page md:my-2 md:mr-2 md:rounded-xl md:border md:shadow-card">
          <DemoBanner />
          <PausedBanner />
          <Alerting />
          {/* No screen keeps state from the channel or thread before it. */}
          <Outlet key={pathname} />
        </main>
      </div>
      <TabBar />
      <GlobalCommands />
      <StartCommands />
      <SendingNotices />
      <AppBadge />
    </DirectoryContext>
  );
}

/** On a phone, any button's request can hang. */
function SendingNotices(): ReactNode {
  const isSlow = useLasting(useIsMutating() > 0) && isOnPhoneNetwork();
  const { away } = useStore(connection);
  return <Notices otherwise={isSlow && !away ? 'Waiting for an answer…' : undefined} />;
}

/** The count on the icon of an installed app. */
function AppBadge(): null {
  const needs = useNeedsCount();
  useEffect(() => {
    showBadge(needs);
    return () => showBadge(0);
  }, [needs]);
  return null;
}
