import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { Recipient } from '../../hub/contract/companion/mail.ts';
import { MAX_RECIPIENTS } from '../../hub/contract/limits.ts';
import type { Selector } from '../../hub/contract/selectors.ts';
import { useMembers, useWorkers } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { mentionLabel } from '../members/Member.logic.ts';
import { readersOf, straysIn, whoAndWhy } from '../members/unreached.logic.ts';
import { describeWakeStatus } from '../../hub/contract/companion/wake-status-words.ts';

interface RecipientsProps {
  channelId: string;
  threadId: string | undefined;
  recipients: Selector[];
  body: string;
}

/** Says whom a message will reach and wake, before it is sent. */
export function Recipients({ channelId, threadId: thread, recipients, body }: RecipientsProps): ReactNode {
  const { profiles, isSupervisor } = useDirectory();
  const members = useMembers(channelId).data;
  const inside = readersOf(members?.map(({ agent_id }) => agent_id) ?? [], profiles);
  const workers = useWorkers(channelId).map(({ handle }) => handle);
  // The last word may be half typed.
  const typos = straysIn(body.replace(/@[\w.-]*$/, ''), inside, workers, profiles).filter(
    ({ isKnown }) => !isKnown,
  );
  const { reached = [], missed } = Object.groupBy(recipients, ({ family }) =>
    !members || inside.has(family) ? 'reached' : 'missed',
  );
  const request = {
    ...(thread ? { thread } : { channel: channelId }),
    to: reached.map(({ family }) => family),
  };
  const preview = useQuery({
    queryKey: keys.preview(request),
    queryFn: () => hub().previewMail(request),
    placeholderData: keepPreviousData,
    enabled: isSupervisor,
    gcTime: 0,
  }).data;

  if (recipients.length > MAX_RECIPIENTS) {
    return (
      <span className="text-danger">
        This names {recipients.length} recipients, and the most is {MAX_RECIPIENTS}.
      </span>
    );
  }
  const { woken, polling, notWoken } = Object.groupBy(preview?.recipients ?? [], ({ outlook }) =>
    outlook.woken && outlook.code !== 'working'
      ? 'woken'
      : ['bare_key', 'human', 'remote'].includes(outlook.code)
        ? 'polling'
        : 'notWoken',
  );
  return (
    <>
      {!isSupervisor && reached.length > 0 && (
        <span>
          To{' '}
          <bdi className="font-medium text-soft">
            {reached.map((each) => mentionLabel(profiles, each)).join(', ')}
          </bdi>
          .
        </span>
      )}
      {woken && (
        <span>
          Wakes <Handles of={woken} />.
        </span>
      )}
      {polling && (
        <span>
          To <Handles of={polling} />.
        </span>
      )}
      {notWoken?.map(({ handle, outlook }) => (
        <span key={handle} className="block text-caution">
          @{handle} {describeWakeStatus(outlook)}.
        </span>
      ))}
      {missed && (
        <span className="text-caution">
          Will not reach <bdi>{missed.map((each) => mentionLabel(profiles, each)).join(', ')}</bdi>: not in
          this channel.
        </span>
      )}
      {members && typos[0] && <bdi className="text-caution">Will not reach {whoAndWhy(typos[0])}</bdi>}
      {preview?.recipients.length === 0 && !missed && !typos[0] && 'Wakes nobody. Type @ to address someone.'}
    </>
  );
}

function Handles({ of }: { of: Recipient[] }): ReactNode {
  return <bdi className="font-medium text-soft">{of.map(({ handle }) => `@${handle}`).join(', ')}</bdi>;
}
