import { useMutation } from '@tanstack/react-query';
import { BellRing, CircleCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { OwnedSeat } from '../../hub/contract/companion/seats.ts';
import { hub } from '../data/session.ts';
import { toYou } from '../members/members.logic.ts';
import { Button } from '../ui/Button.tsx';
import { Problem } from '../ui/Problem.tsx';

/** Only the agent's own inbox call proves that a wake worked. */
export function TestWake({ seat }: { seat: OwnedSeat }): ReactNode {
  const test = useMutation({ mutationFn: () => hub().wakeSeat({ agent_id: seat.agent_id }) });
  const before = test.data;
  const looked = before && seat.last_looked_at !== before.last_looked_at;
  const isStuck = seat.outlook.code === 'failed' || seat.outlook.code === 'unanswered';
  return (
    <div className="flex flex-wrap items-center gap-3">
      <Button disabled={test.isPending} onClick={() => test.mutate()}>
        <BellRing />
        Send a test wake
      </Button>
      <p
        role="status"
        className={`flex min-w-0 flex-1 items-center gap-1.5 wrap-anywhere ${looked ? 'text-accent' : 'text-muted'}`}
      >
        {looked ? (
          <>
            <CircleCheck />
            It woke, and looked at its inbox.
          </>
        ) : (
          before && (isStuck ? `It ${toYou(seat.outlook)}.` : 'Waiting for it to look…')
        )}
      </p>
      <Problem error={test.error} className="w-full" />
    </div>
  );
}
