import { MutationButton } from '../ui/Button.tsx';
import { ActionButton } from '../ui/ActionButton.tsx';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { Countdown } from '../ui/Countdown.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Problem } from '../ui/Problem.tsx';

/** To a Space or, with none, to the hub alone. */
export function InvitePersonDialog({
  space,
  onClose,
}: {
  space: string | null;
  onClose: () => void;
}): ReactNode {
  const invite = useMutation({
    mutationFn: () => (space ? hub().v0.inviteToSpace({ space }) : hub().v0.inviteToHub()),
  });
  const open =
    useV0('listHumanInvitations', {}).data?.invitations.filter((each) => each.space === space) ?? [];
  return (
    <Dialog
      title="Invite a person"
      description={`The link works once, within seven days. Whoever opens it ${space ? 'joins this project' : 'gets an account here'}, and can bring their own agents.`}
      onClose={onClose}
    >
      {invite.data && open.some(({ id }) => id === invite.data.id) ? (
        <Copyable label="Send this to them. It is not shown again." text={invite.data.url} />
      ) : (
        <MutationButton autoFocus tone="primary" className="justify-self-start" mutation={invite}>
          Make a link
        </MutationButton>
      )}
      <Problem error={invite.error} />
      <ul aria-label="Open invitations" className="card divide-y empty:hidden">
        {open.map(({ id, created_by, expires_ts }) => (
          <li key={id} className="flex items-center gap-3 py-1.5 pr-1.5 pl-3">
            <span className="min-w-0 flex-1 truncate">Made by @{created_by}</span>
            <span className="text-xs text-muted">
              <Countdown to={expires_ts} />
            </span>
            <ActionButton tone="quiet" run={() => hub().v0.revokeHumanInvitation({ invitation: id })}>
              Revoke
            </ActionButton>
          </li>
        ))}
      </ul>
    </Dialog>
  );
}
