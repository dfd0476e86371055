import { matchRoutes, type RouteObject } from 'react-router';
import { BASE_PATH, paths } from '../data/paths.ts';
import { AgentPrompts } from '../inbox/AgentPrompts.tsx';
import { AlertScreen } from '../inbox/AlertScreen.tsx';
import { InboxScreen } from '../inbox/InboxScreen.tsx';
import { NotFound } from '../navigation/NotFound.tsx';
import { loadable } from '../ui/loadable.tsx';
import { Shell } from './Shell.tsx';

/** The properties of a route whose screen is fetched apart from the inbox's code. */
function screen(fetchCode: Parameters<typeof loadable<object>>[0]): Pick<RouteObject, 'element' | 'handle'> {
  const Screen = loadable(fetchCode);
  return { element: <Screen />, handle: Screen.load };
}

const screens: RouteObject[] = [
  { path: paths.inbox, element: <InboxScreen /> },
  { path: paths.alert(':alert'), element: <AlertScreen /> },
  {
    ...screen(async () => (await import('../channels/ChannelCommands.tsx')).InChannel),
    children: [
      {
        path: paths.thread(':channel', ':thread'),
        ...screen(async () => (await import('../threads/ThreadScreen.tsx')).ThreadScreen),
      },
      {
        path: paths.task(':slug', ':task'),
        ...screen(async () => (await import('../tasks/TaskScreen.tsx')).TaskScreen),
      },
      {
        path: `${paths.channel(':channel')}/:tab?`,
        ...screen(async () => (await import('../channels/ChannelScreen.tsx')).ChannelScreen),
      },
    ],
  },
  { path: paths.agents, ...screen(async () => (await import('../agents/AgentsScreen.tsx')).AgentsScreen) },
  {
    path: paths.agent(':agent'),
    ...screen(async () => (await import('../agents/AgentScreen.tsx')).AgentScreen),
    children: [{ index: true, element: <AgentPrompts /> }],
  },
  { path: paths.tasks, ...screen(async () => (await import('../tasks/TasksScreen.tsx')).TasksScreen) },
  { path: paths.search, ...screen(async () => (await import('../search/SearchScreen.tsx')).SearchScreen) },
  { path: paths.tokens(), ...screen(async () => (await import('../tokens/TokensScreen.tsx')).TokensScreen) },
  { path: paths.join, ...screen(async () => (await import('../invitations/JoinDialog.tsx')).JoinScreen) },
  {
    path: `${paths.settings}/agent-connections?`,
    ...screen(async () => (await import('../settings/SettingsScreen.tsx')).SettingsScreen),
  },
  {
    path: paths.space(':slug'),
    ...screen(async () => (await import('../spaces/Addresses.tsx')).SpaceAddress),
  },
  {
    path: `${paths.space(':slug')}/messages`,
    ...screen(async () => (await import('../spaces/Addresses.tsx')).MessagesAddress),
  },
  {
    path: paths.resource(':slug', ':resource'),
    ...screen(async () => (await import('../resources/ResourceScreen.tsx')).ResourceScreen),
  },
  {
    path: `${paths.space(':slug')}/files/*`,
    ...screen(async () => (await import('../repository/FileScreen.tsx')).FileScreen),
  },
  {
    path: paths.activation(':activation'),
    ...screen(async () => (await import('../agents/Activations.tsx')).ActivationScreen),
  },
  { path: '*', element: <NotFound what="page" /> },
];

export const routes: RouteObject[] = [{ element: <Shell />, children: screens }];

/** Fetches the code for the page's address while the sign-in is still under way. */
export function loadFirstScreen(): void {
  for (const { route } of matchRoutes(routes, location, BASE_PATH) ?? [])
    void (route.handle as (() => Promise<void>) | undefined)?.();
}
