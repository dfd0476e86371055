import { TURN_FAILURES } from '../../hub/contract/companion/activity-text.ts';
import { FailureDetail } from '../agents/State.tsx';
import { paths } from '../data/paths.ts';
import type { Cards } from './cards.ts';

export const FAILURE_CARD: Cards<'agent_failed'> = {
  agent_failed: ({ agent_id, handle, failure }, { navigate }) => ({
    about: agent_id,
    title: `@${handle} ${TURN_FAILURES[failure.code]}`,
    detail: <FailureDetail failure={failure} />,
    action: ['Show agent', () => navigate(paths.agent(agent_id))],
  }),
};
