import { useMutation } from '@tanstack/react-query';
import type { ReactElement, ReactNode } from 'react';
import { refresh } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { MemberName } from '../members/Member.tsx';
import { Button } from '../ui/Button.tsx';
import { Problem } from '../ui/Problem.tsx';
import type { NeedOf } from './Inbox.logic.ts';

/** Part of the card that follows a restore. Each row goes when it is revoked. */
export function KeysThatCameBack({ need }: { need: NeedOf<'restored'> }): ReactNode {
  const revoke = useMutation({
    mutationFn: (run: () => Promise<unknown>) => run(),
    onSuccess: () => refresh(keys.needs),
  });
  const row = (id: string, name: ReactNode, run: () => Promise<unknown>): ReactElement => (
    <li key={id} className="flex items-center gap-3 py-1 pr-1 pl-3">
      <span className="flex min-w-0 flex-1 gap-2">{name}</span>
      <Button tone="quiet" disabled={revoke.isPending} onClick={() => revoke.mutate(run)}>
        Revoke
      </Button>
    </li>
  );

  return (
    <div className="order-last basis-full">
      <ul
        aria-label="Keys"
        className="relative max-h-60 divide-y overflow-y-auto rounded-lg border empty:hidden"
      >
        {need.keys.map(({ key_id, label }) =>
          row(
            key_id,
            <>
              <bdi className="truncate font-semibold">{label}</bdi>
              <span className="text-muted">acts as you</span>
            </>,
            () => hub().revokeKey({ key_id }),
          ),
        )}
        {need.agents.map((agent_id) =>
          row(agent_id, <MemberName id={agent_id} />, () => hub().changeProfile({ agent_id, revoked: true })),
        )}
      </ul>
      <Problem error={revoke.error} className="mt-1" />
    </div>
  );
}
