import { runsOn } from '../members/Member.logic.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { describeWakeStatus } from '../../hub/contract/companion/wake-status-words.ts';
import { stopAgentsIn } from '../threads/LoopGuard.tsx';
import { count } from '../ui/words.ts';
import { describeActivation } from '../../hub/contract/companion/need-summaries.ts';
import { activationQuestion } from '../agents/Activations.tsx';
import { ThreadLink } from './ThreadLink.tsx';
import type { NeedOf } from './Inbox.logic.ts';
import { MemberName } from '../members/Member.tsx';
import { KeyRound, RefreshCcw, Repeat } from 'lucide-react';
import type { CardContext, Cards, Wording } from './cards.ts';

export const AGENT_CARDS: Cards<
  'stranger' | 'registration' | 'activation' | 'stuck' | 'overdue' | 'loop_guard' | 'deadlock'
> = {
  stranger: ({ member: { agent_id, ...member } }) => ({
    about: agent_id,
    title: 'Is this agent yours?',
    detail: (
      <>
        <MemberName id={agent_id} /> {runsOn(member) && <bdi>({runsOn(member)})</bdi>} signed in here. Say yes
        to see its channels.
      </>
    ),
    action: ['Yes, it’s mine', () => hub().changeProfile({ agent_id, mine: true })],
    refusal: ['Not mine', () => hub().changeProfile({ agent_id, mine: false })],
  }),
  registration: ({ member: { agent_id, handle, operator } }, { mention }) => ({
    about: agent_id,
    title: `@${handle} says that it works for ${mention(operator ?? '')}`,
    detail: 'It has registered here, and anyone can say that. Its key works only once you approve.',
    action: ['Approve', () => hub().v0.approveAgent({ handle })],
    refusal: ['Decline', () => hub().v0.declineAgent({ handle })],
  }),
  activation: ({ activation }) => ({
    about: KeyRound,
    title: activationQuestion(activation),
    detail: describeActivation(activation),
    action: ['Approve', () => hub().v0.approveActivation({ activation: activation.id })],
    refusal: ['Decline', () => hub().v0.declineActivation({ activation: activation.id })],
  }),
  stuck: unreadMail,
  overdue: unreadMail,
  loop_guard: (need, { mention }) => ({
    about: Repeat,
    title: 'Agents may be going in circles',
    detail: (
      <>
        {mention(...need.authors)} have taken {need.turns} turns in <ThreadLink {...need} />, so it no longer
        wakes them.
      </>
    ),
    action: ['Let them go on', () => hub().releaseThread({ thread: need.thread })],
    refusal: ['Stop them', () => stopAgentsIn(need.thread)],
  }),
  deadlock: ({ agents, threads }, { mention }) => ({
    about: RefreshCcw,
    title: `${mention(...agents)} are waiting for each other`,
    detail: (
      <>
        Each has an open question for another:{' '}
        {threads.map((thread, index) => (
          <span key={thread.thread}>
            {index > 0 && ', '}
            <ThreadLink {...thread} />
          </span>
        ))}
        .
      </>
    ),
  }),
};

function unreadMail({ kind, seat, oldest }: NeedOf<'stuck' | 'overdue'>, { navigate }: CardContext): Wording {
  const { agent_id, handle, outlook: status, unfetched } = seat;
  const canRetry = status.code === 'unanswered' || status.code === 'failed';
  return {
    about: agent_id,
    title: kind === 'overdue' ? `${handle} is overdue` : `${count(unfetched, 'message')} stuck for ${handle}`,
    detail: (
      <>
        It {describeWakeStatus(status)}.{' '}
        {oldest && (
          <>
            The oldest is in <ThreadLink {...oldest} />.
          </>
        )}
      </>
    ),
    action: canRetry
      ? ['Wake it again', () => hub().wakeSeat({ agent_id })]
      : seat.resumable
        ? ['Resume', () => hub().resumeAgent({ agent_id })]
        : ['Show agent', () => navigate(paths.agent(agent_id))],
  };
}
