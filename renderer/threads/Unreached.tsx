import { UserX } from 'lucide-react';
import type { ReactNode } from 'react';
import { findAtWords } from '../../hub/contract/mentions-by-handle.ts';
import type { MessageItem } from '../../hub/contract/v1/threads.ts';
import { useChannelEvents, useMembers, useWorkers } from '../data/channel-queries.ts';
import { useDirectory } from '../data/directory.ts';
import { handleOf } from '../members/Member.logic.ts';
import { membersAt, readersOf, straysIn, whoAndWhy } from '../members/unreached.logic.ts';

/** The rows of one range of sequence numbers share one call for the events since. */
const RANGE = 1000;
const MOST_MARKS = 5;

interface UnreachedProps {
  item: MessageItem;
  /** The message that it answers, if that is loaded. */
  parent: MessageItem | undefined;
}

/** Says whom a message names, but never reached. What was written on another hub was delivered there. */
export function Unreached(props: UnreachedProps): ReactNode {
  const { author, to, body } = props.item;
  const { me, profiles } = useDirectory();
  const { server, imported } = profiles.get(author) ?? {};
  const namesOthers = to.some(({ family }) => family !== me) || body.includes('@');
  return namesOthers && !server && !imported && <Marks {...props} />;
}

function Marks({ item, parent }: UnreachedProps): ReactNode {
  const { channel_id, channel_seq, author, body, in_reply_to } = item;
  const { me, profiles } = useDirectory();
  const members = useMembers(channel_id).data?.map(({ agent_id }) => agent_id);
  const events = useChannelEvents(channel_id, Math.floor(channel_seq / RANGE) * RANGE).data;
  const workers = useWorkers(channel_id).map(({ handle }) => handle);
  if (!members || !events) return null;

  const readers = readersOf(membersAt(channel_seq, members, events), profiles);
  const to = [...new Set(item.to.map(({ family }) => family))];
  const outside = to.filter((id) => !readers.has(id) && !profiles.get(id)?.server);

  // A recipient that the text does not name may be what a stray word meant: by a short name, or by a handle since changed.
  const words = findAtWords(body).map(({ word }) => word);
  const unnamed = to.filter(
    (id) => id !== parent?.author && !words.includes(handleOf(profiles, id).toLowerCase()),
  );
  const allowance = unnamed.length - Number(Boolean(in_reply_to) && !parent);
  const found = straysIn(body, [...readers, ...to], workers, profiles);
  // Agents also write decorators and packages' scopes so.
  const strays =
    found.length > allowance ? found.filter(({ isKnown, meant }) => isKnown || meant || author === me) : [];

  const absent = outside.map((id) => ({ word: handleOf(profiles, id), isKnown: true, meant: undefined }));
  return [...absent, ...strays].slice(0, MOST_MARKS).map((stray) => (
    <p key={stray.word} role="note" className="mt-1 flex gap-1 text-xs text-caution">
      <UserX className="mt-px size-3.5" />
      <bdi className="min-w-0 wrap-anywhere">Not delivered to {whoAndWhy(stray)}</bdi>
    </p>
  ));
}
