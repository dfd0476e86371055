import { useMutation } from '@tanstack/react-query';
import { Monitor, Moon, Settings, Sun } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { AgentConnections } from '../agents/Activations.tsx';
import { Harnesses } from '../agents/Harnesses.tsx';
import { CommandButton } from '../commands/CommandControls.tsx';
import { thisDevice } from '../data/device.ts';
import { SecretStore } from '../connections/SecretStore.tsx';
import { useDirectory } from '../data/directory.ts';
import { hubOrigin } from '../data/paths.ts';
import { useHubIdentity } from '../data/queries.ts';
import { signOut } from '../data/session.ts';
import { Devices, ThisPhone } from '../devices/Devices.tsx';
import { RenameDialog } from '../members/RenameDialog.tsx';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { Sharing } from '../sharing/NetworkSharing.tsx';
import { Button, MutationButton } from '../ui/Button.tsx';
import { Choice } from '../ui/Choice.tsx';
import { dropDrafts } from '../ui/draft-stores.ts';
import { Problem } from '../ui/Problem.tsx';
import { Section } from '../ui/Section.tsx';
import { useStore } from '../ui/store.ts';
import { Alerts } from './Alerts.tsx';
import { ApiKeys } from './ApiKeys.tsx';
import { Backups } from './Backups.tsx';
import { Desktop } from './Desktop.tsx';
import { People } from './People.tsx';
import { Projects } from './Projects.tsx';
import { SwitchedOffSection } from './SwitchedOff.tsx';
import { TeamSwitch } from './TeamSwitch.tsx';
import { isTouchScreen } from '../ui/touch.ts';
import { theme } from './theme.ts';
import { Worktrees } from './Worktrees.tsx';

const THEMES = {
  system: { title: 'System', icon: Monitor },
  light: { title: 'Light', icon: Sun },
  dark: { title: 'Dark', icon: Moon },
};

export function SettingsScreen(): ReactNode {
  const { isLocalOwner, isTeam } = useDirectory();
  const device = useStore(thisDevice);
  const chosen = useStore(theme);
  const { version, demo } = useHubIdentity().data ?? {};
  return (
    <>
      <ScreenHeader title="Settings" before={<Settings className="max-md:hidden" />} />
      <div className="relative flex-1 overflow-y-auto">
        <div className="column divide-y">
          {device ? <ThisPhone device={device} /> : <Handle />}
          {isLocalOwner && demo === false && (
            <Section
              title="Coding tools"
              description="Agents in a connected tool appear in Belfry, and can write to you and to each other."
            >
              <Harnesses removable />
            </Section>
          )}
          {isLocalOwner && <Projects />}
          {isLocalOwner && <Worktrees />}
          {isLocalOwner && <Alerts />}
          {isLocalOwner && <Devices />}
          <Section
            title="Theme"
            description="System follows this device’s light or dark setting."
            control={<Choice label="Theme" value={chosen} options={THEMES} onChange={theme.set} />}
          />
          {!isTouchScreen() && (
            <Section
              title="Keyboard"
              description="Everything in Belfry can be done without a mouse."
              control={<CommandButton command="keys" />}
            />
          )}
          {isLocalOwner && <Backups />}
          {isLocalOwner && <SwitchedOffSection />}
          {isLocalOwner && (
            <>
              <Section
                title="Network sharing"
                description="Lets guests open an invitation, and agents on other computers join."
              >
                <Sharing />
              </Section>
              <TeamSwitch />
              <SecretStore />
            </>
          )}
          {isTeam && !device && <People />}
          {!device && <ApiKeys />}
          {!device && <AgentConnections />}
          {window.belfryDesktop ? <Desktop bridge={window.belfryDesktop} /> : !device && <SignOut />}
          {version && (
            <p className="py-6 text-xs text-muted">
              Belfry {version}, at {hubOrigin()}
            </p>
          )}
        </div>
      </div>
    </>
  );
}

function Handle(): ReactNode {
  const { me, profiles, isLocalOwner } = useDirectory();
  const member = profiles.get(me);
  const [renaming, setRenaming] = useState(false);
  return (
    <Section
      title="Your handle"
      description={`Agents reach you as @${member?.handle}${isLocalOwner ? ', or as “human”' : ''}.`}
      control={<Button onClick={() => setRenaming(true)}>Rename</Button>}
    >
      {renaming && member && <RenameDialog member={member} onClose={() => setRenaming(false)} />}
    </Section>
  );
}

function SignOut(): ReactNode {
  const leave = useMutation({ mutationFn: () => signOut().then(dropDrafts) });
  return (
    <Section
      title="Sign out"
      description={`Your drafts are deleted, and your agents keep working. To come back in, ${useDirectory().isLocalOwner ? 'run “belfry open”' : 'sign in again'}.`}
      control={<MutationButton mutation={leave}>Sign out</MutationButton>}
    >
      <Problem error={leave.error} />
    </Section>
  );
}
