import type { ReactNode } from 'react';
import { settingsOf } from '../../hub/contract/v0/space-settings.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { ActionButton } from '../ui/ActionButton.tsx';
import { setArchived } from './archiving.ts';
import { PUBLIC_WARNING } from './Policies.logic.ts';

/** Says why a Space takes nothing, where it does not. */
export function StatusBar({ slug }: { slug: string }): ReactNode {
  const { data: space } = useV0('getSpace', { space: slug });
  const { handle, isHost, isLocalOwner } = useDirectory();
  if (!space || space.status === 'active') return null;
  const { status, steward, join_policy } = space;
  const isProposed = status === 'proposed';
  const approve = (): Promise<unknown> => hub().v0.approveSpace({ space: slug, base: settingsOf(space) });
  const restore = (): Promise<unknown> => setArchived(slug, false, isLocalOwner);
  return (
    <div className="flex shrink-0 items-center gap-3 border-b bg-caution-wash py-1.5 pr-3 pl-5 text-caution">
      <p className="flex-1">
        {isProposed
          ? `This project waits for approval, so nobody can act in it yet. ${PUBLIC_WARNING}`
          : 'This project is archived, so it can only be read.'}
      </p>
      {(isHost || (join_policy === 'invite' && steward === handle)) && may('v0.restoreSpace') && (
        <ActionButton className="text-ink" run={isProposed ? approve : restore}>
          {isProposed ? 'Approve' : 'Restore'}
        </ActionButton>
      )}
    </div>
  );
}
