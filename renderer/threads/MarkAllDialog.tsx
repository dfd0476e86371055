import { useState, type ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import { position } from '../data/live.ts';
import { hub } from '../data/session.ts';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';

/** For one channel, or for all. What is posted while it is open stays unread. */
export function MarkAllDialog({
  channel,
  onClose,
}: {
  channel?: ChannelSummary;
  onClose: () => void;
}): ReactNode {
  const [cursor] = useState(position.get);
  return (
    <ConfirmDialog
      title={channel ? `Mark all of ${channel.name} read?` : 'Mark everything read?'}
      description="Messages cannot be marked unread again. Whatever needs you stays in the inbox."
      action="Mark read"
      tone="primary"
      run={() => hub().markAllRead({ channel_id: channel?.channel_id, cursor })}
      onClose={onClose}
    />
  );
}
