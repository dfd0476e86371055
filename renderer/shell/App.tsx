import { QueryClientProvider } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { BrowserRouter, Route, Routes } from 'react-router';
import { AgentScreen } from '../agents/AgentScreen.tsx';
import { AgentsScreen } from '../agents/AgentsScreen.tsx';
import { ChannelScreen } from '../channel/ChannelScreen.tsx';
import { cache, doorCache } from '../data/cache.ts';
import { BASE_PATH, paths } from '../data/paths.ts';
import { session } from '../data/session.ts';
import { useStore } from '../data/store.ts';
import { InboxScreen } from '../inbox/InboxScreen.tsx';
import { JoinScreen } from '../join/JoinScreen.tsx';
import { ActivationScreen } from '../members/Activations.tsx';
import { FileScreen } from '../repository/FileScreen.tsx';
import { ResourceScreen } from '../resources/ResourceScreen.tsx';
import { SearchScreen } from '../search/SearchScreen.tsx';
import { SettingsScreen } from '../settings/SettingsScreen.tsx';
import { SignedOutScreen } from '../signed-out/SignedOutScreen.tsx';
import { MessagesAddress, SpaceAddress } from '../space/Addresses.tsx';
import { TaskScreen } from '../tasks/TaskScreen.tsx';
import { arrival } from '../team/arrival.ts';
import { EmailLinkScreen, InvitationScreen } from '../team/SignInScreens.tsx';
import { ThreadScreen } from '../thread/ThreadScreen.tsx';
import { NotFound } from './NotFound.tsx';
import { Shell } from './Shell.tsx';

export function App(): ReactNode {
  const current = useStore(session);
  const { email, invitation } = useStore(arrival);
  if (email || invitation) {
    return (
      <QueryClientProvider key="door" client={doorCache}>
        {email ? (
          <EmailLinkScreen key={email} code={email} />
        ) : (
          <InvitationScreen
            key={invitation}
            code={invitation ?? ''}
            isSignedIn={current.state === 'signed-in'}
          />
        )}
      </QueryClientProvider>
    );
  }
  return (
    <QueryClientProvider client={cache}>
      {current.state === 'signed-out' && <SignedOutScreen reason={current.reason} />}
      {current.state === 'signed-in' && (
        <BrowserRouter basename={BASE_PATH} key={current.token}>
          <Routes>
            <Route element={<Shell />}>
              <Route path={paths.inbox} element={<InboxScreen />} />
              <Route path={paths.agents} element={<AgentsScreen />} />
              <Route path={paths.agent(':agent')} element={<AgentScreen />} />
              <Route path={paths.join} element={<JoinScreen />} />
              <Route path={paths.search} element={<SearchScreen />} />
              <Route path={`${paths.settings}/agent-connections?`} element={<SettingsScreen />} />
              <Route path={`${paths.channel(':channel')}/:tab?`} element={<ChannelScreen />} />
              <Route path={paths.thread(':channel', ':thread')} element={<ThreadScreen />} />
              <Route path={paths.space(':slug')} element={<SpaceAddress />} />
              <Route path={`${paths.space(':slug')}/messages`} element={<MessagesAddress />} />
              <Route path={paths.task(':slug', ':task')} element={<TaskScreen />} />
              <Route path={paths.resource(':slug', ':resource')} element={<ResourceScreen />} />
              <Route path={`${paths.space(':slug')}/files/*`} element={<FileScreen />} />
              <Route path={paths.activation(':activation')} element={<ActivationScreen />} />
              <Route path="*" element={<NotFound what="page" />} />
            </Route>
          </Routes>
        </BrowserRouter>
      )}
    </QueryClientProvider>
  );
}
