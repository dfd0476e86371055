import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import type { OwnedSeat } from '../../hub/contract/companion/seats.ts';
import { useDirectory } from '../data/directory.ts';
import { useChangeSeat } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Select } from '../ui/Select.tsx';
import { SwitchField } from '../ui/Switch.tsx';

const BUDGETS = [10, 30, 120, 600, 3600];

export function SeatControls({ seat }: { seat: OwnedSeat }): ReactNode {
  const { agent_id, handle, paused, wakes_per_hour } = seat;
  const change = useChangeSeat(agent_id);
  const budgets = [...new Set([...BUDGETS, wakes_per_hour])].toSorted((one, other) => one - other);
  const retired = seat.presence === 'retired';
  return (
    <div className="space-y-4 py-6">
      {!retired && (
        <>
          <SwitchField
            label="Pause"
            hint="Holds its wakes. Its mail is still stored."
            checked={paused}
            onCheckedChange={(on) => change.mutate({ paused: on })}
          />
          <Control label="Wake budget" hint="Past it, only your own messages wake it.">
            <Select
              aria-label="Wake budget"
              value={wakes_per_hour}
              options={budgets.map((most) => [most, `${most} an hour`])}
              onChange={(most) => change.mutate({ wakes_per_hour: most })}
            />
          </Control>
        </>
      )}
      <Ending
        verb="Retire"
        handle={handle}
        hint="It leaves its channels, and takes no mail and no window. Its messages stay."
        whenRestored="It goes back into its project, and into the other channels that it left if you or an agent of yours is an admin there. It does not get its tasks or its admin roles back."
        ended={retired}
        run={(on) => hub().changeSeat({ agent_id, retired: on })}
      />
      <Problem error={change.error} />
    </div>
  );
}

export function KeyControls({ agent }: { agent: MemberProfile }): ReactNode {
  const { agent_id, handle, operator, super_admin, revoked } = agent;
  const { me, isLocalOwner } = useDirectory();
  const change = useMutation({
    mutationFn: (fields: { mine?: boolean; super_admin?: boolean }) =>
      hub().changeProfile({ agent_id, ...fields }),
  });
  return (
    <div className="space-y-4 py-6">
      {isLocalOwner && (
        <>
          <SwitchField
            label="Mine"
            hint="You see its channels, and can post in them."
            checked={operator === me}
            onCheckedChange={(mine) => change.mutate({ mine })}
          />
          <SwitchField
            label="Super admin"
            hint="It has an admin’s powers in every public channel."
            checked={super_admin}
            onCheckedChange={(on) => change.mutate({ super_admin: on })}
          />
        </>
      )}
      <Ending
        verb="Revoke"
        handle={handle}
        hint="Its tokens and invitations end, and its key is refused. Its messages stay."
        whenRestored="Its key is accepted again, and it can sign in."
        ended={revoked}
        run={(on) => hub().changeProfile({ agent_id, revoked: on })}
      />
      <Problem error={change.error} />
    </div>
  );
}

function Control({ label, hint, children }: { label: string; hint: string; children: ReactNode }): ReactNode {
  return (
    <div className="flex items-center justify-between gap-4">
      <p>
        <span className="block font-medium">{label}</span>
        <span className="text-muted">{hint}</span>
      </p>
      {children}
    </div>
  );
}

interface EndingProps {
  verb: string;
  handle: string;
  hint: string;
  whenRestored: string;
  ended: boolean;
  run: (end: boolean) => Promise<unknown>;
}

function Ending({ verb, handle, hint, whenRestored, ended, run }: EndingProps): ReactNode {
  const [asking, setAsking] = useState<{ restore: boolean } | null>(null);
  const action = asking?.restore ? 'Restore' : verb;
  return (
    <Control label={ended ? `${verb}d` : verb} hint={hint}>
      <Button onClick={() => setAsking({ restore: ended })}>{ended ? 'Restore' : verb}…</Button>
      {asking && (
        <ConfirmDialog
          title={`${action} ${handle}?`}
          description={asking.restore ? whenRestored : hint}
          action={action}
          tone={asking.restore ? 'primary' : 'danger'}
          run={() => run(!asking.restore)}
          onClose={() => setAsking(null)}
        />
      )}
    </Control>
  );
}
