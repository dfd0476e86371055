import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { OwnedSeat } from '../../hub/contract/companion/seats.ts';
import { needsTelling, POLLING_STEPS } from '../../hub/contract/companion/wake-polling.ts';
import type { WakeStatus } from '../../hub/contract/companion/wake-status.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { describeWakeStatus } from '../../hub/contract/companion/wake-status-words.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { Note } from '../ui/Note.tsx';
import { Problem } from '../ui/Problem.tsx';
import { TestWake } from './TestWake.tsx';

const IN_FORCE: WakeStatus['code'][] = [
  'wakes',
  'has_notice',
  'working',
  'next_wake',
  'between_waits',
  'cadence',
  'at_start',
];

/** A test wake would be refused. */
const OUT_OF_REACH: WakeStatus['code'][] = ['closed', 'unused'];

/** It was told to poll, and has since ended its turn. */
function hasStoppedPolling({ outlook, state }: OwnedSeat): boolean {
  return outlook.code === 'cadence' && state === 'idle';
}

/** Undefined if the saved choice is in force. */
function obstacleOf(seat: OwnedSeat): string | undefined {
  const { outlook } = seat;
  if (outlook.code === 'not_told')
    return 'Not told yet. Belfry cannot wake it, so its mail waits until it next checks its inbox.';
  if (hasStoppedPolling(seat))
    return 'It has been told, but it is idle now, and an idle model does not poll.';
  return IN_FORCE.includes(outlook.code) ? undefined : `It ${describeWakeStatus(outlook)}.`;
}

/** What the saved choice comes to at this moment. */
export function WakeModeStatus({ seat }: { seat: OwnedSeat }): ReactNode {
  const { outlook, mode, adapter } = seat;
  const obstacle = obstacleOf(seat);
  const isWakeable = outlook.woken || (adapter !== null && !OUT_OF_REACH.includes(outlook.code));
  return (
    <>
      <div role="status" className="text-soft">
        {obstacle ? (
          <Note caution>{obstacle}</Note>
        ) : (
          `This is in force.${outlook.code === 'cadence' ? ' You are told if it misses a check.' : ''}`
        )}
      </div>
      {(needsTelling(outlook) || hasStoppedPolling(seat)) && <HowToPoll seat={seat} />}
      {mode !== 'start' && isWakeable && <TestWake seat={seat} />}
    </>
  );
}

function HowToPoll({ seat: { agent_id, handle, cadence_seconds } }: { seat: OwnedSeat }): ReactNode {
  const { data, error } = useQuery({
    queryKey: [...keys.setup, 'polling', agent_id, handle, cadence_seconds],
    queryFn: () => hub().preparePolling({ agent_id }),
    gcTime: 0,
  });
  return data ? <Copyable label={POLLING_STEPS[data.via]} text={data.text} /> : <Problem error={error} />;
}
