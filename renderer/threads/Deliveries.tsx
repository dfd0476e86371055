import { describeWakeStatus } from '../../hub/contract/companion/wake-status-words.ts';
import { useQuery } from '@tanstack/react-query';
import { Bell, Check, CheckCheck, CircleAlert, Eye, Inbox, UserX, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Delivery, DeliveryState, Question } from '../../hub/contract/companion/mail.ts';
import type { MessageItem } from '../../hub/contract/v1/threads.ts';
import { Choices } from '../composer/Choices.tsx';
import { draftFor } from '../composer/drafts.ts';
import { useDirectory } from '../data/directory.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { CommitMark } from '../diffs/CommitMark.tsx';
import { handleOf } from '../members/Member.logic.ts';
import { MessageSyncMark } from '../sharing/LinkedMessages.tsx';
import { Badge } from '../ui/Badge.tsx';
import { inFull } from '../ui/Time.logic.ts';

/** As many messages as one call covers. The rows of one range of sequence numbers share that call. */
const RANGE = 200;

const STATES: Record<DeliveryState, [LucideIcon, string]> = {
  stored: [Inbox, 'has it waiting'],
  notified: [Bell, 'was notified'],
  fetched: [Eye, 'fetched it'],
  acked: [Check, 'acknowledged'],
  answered: [CheckCheck, 'answered'],
  withdrawn: [UserX, 'left before reading it'],
};

const QUESTION_STATES: Record<Question['state'], string> = {
  open: 'waits for an answer',
  answered: 'question answered',
  dismissed: 'question dismissed',
  resolved: 'left unanswered',
  replaced: 'question replaced',
};

const TAKES_ANSWER: Question['state'][] = ['open', 'dismissed'];

/** How far a message has got with each seat, and whether it waits for an answer. */
export function Deliveries({ item, canAnswer }: { item: MessageItem; canAnswer: boolean }): ReactNode {
  const { thread, message, channel_seq } = item;
  const { isSupervisor } = useDirectory();
  const before = (Math.floor(channel_seq / RANGE) + 1) * RANGE;
  const { data } = useQuery({
    queryKey: keys.deliveries(thread, before),
    queryFn: () => hub().listDeliveries({ thread, before }),
    select: ({ messages }) => messages.find((each) => each.message === message),
    enabled: isSupervisor,
    gcTime: 0,
  });
  if (!data) return null;

  const { question, deliveries, crossing: sync } = data;
  const choices = question && TAKES_ANSWER.includes(question.state) ? question.choices : [];
  const isMine = canAnswer && question?.is_for_you;
  return (
    <>
      {isMine && choices.length > 0 && <Choices asked={item} choices={choices} typed={draftFor(thread)} />}
      <ul
        aria-label="Delivery"
        className="mt-1 flex flex-wrap items-center gap-x-3 gap-y-0.5 text-xs text-muted empty:hidden"
      >
        {question && (
          <li className="flex">
            <Badge tone={question.open ? 'caution' : undefined}>{QUESTION_STATES[question.state]}</Badge>
          </li>
        )}
        {!isMine && choices.length > 0 && (
          <li>
            Choices: <bdi>{choices.join(' · ')}</bdi>
          </li>
        )}
        {data.commit && <CommitMark {...data.commit} />}
        {sync && <MessageSyncMark {...sync} />}
        {deliveries.map((delivery) => (
          <State key={delivery.agent_id} delivery={delivery} />
        ))}
      </ul>
    </>
  );
}

function State({ delivery: { agent_id, state, at, outlook } }: { delivery: Delivery }): ReactNode {
  const { profiles } = useDirectory();
  const stuck = outlook && !outlook.woken;
  const [Icon, words] = stuck ? [CircleAlert, describeWakeStatus(outlook)] : STATES[state];
  return (
    <li title={inFull(new Date(at))} className={`flex gap-1 ${stuck ? 'text-caution' : ''}`}>
      <Icon className="mt-px size-3.5" />
      <span>
        <bdi>{handleOf(profiles, agent_id)}</bdi> {words}
      </span>
    </li>
  );
}
