import { CircleSlash, Clock, Globe, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CrossingRecord } from '../../hub/contract/companion/links.ts';
import { hostOf, useLiveLink } from './queries.ts';

/** In the composer. */
export function SharedWarning({ channelId }: { channelId: string }): ReactNode {
  const link = useLiveLink(channelId);
  if (!link) return null;
  const host = hostOf(link.server);
  return (
    <p className="flex items-center gap-1.5 bg-caution-wash px-3 py-1 text-xs text-caution first:rounded-t-lg">
      <Globe className="size-3.5" />
      {link.role && link.role !== 'guest'
        ? `This channel is shared: what you send goes to ${host}.`
        : `This hub can only read this channel on ${host}, so what you send stays here.`}
    </p>
  );
}

const MARKS: Record<CrossingRecord['state'], [LucideIcon, string]> = {
  queued: [Clock, 'Waiting to leave this computer'],
  buffered: [Globe, 'Left this computer, and is not confirmed yet'],
  sent: [Globe, 'Left this computer'],
  refused: [CircleSlash, 'Not sent'],
};

/** Under a message of a linked channel. */
export function CrossingMark({ crossing: { state, reason } }: { crossing: CrossingRecord }): ReactNode {
  const [Icon, words] = MARKS[state];
  return (
    <li className={`flex gap-1 ${reason ? 'text-caution' : ''}`}>
      <Icon className="mt-px size-3.5" />
      <span>
        {words}
        {reason && (
          <>
            : <bdi>{reason}</bdi>
          </>
        )}
      </span>
    </li>
  );
}
