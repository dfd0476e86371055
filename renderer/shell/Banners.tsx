import { FlaskConical, Pause, Unplug } from 'lucide-react';
import type { ReactNode } from 'react';
import { runCommand } from '../commands/offers.ts';
import { may, wasEverPaired } from '../data/device.ts';
import { useHubIdentity, useSeats } from '../data/queries.ts';

export function AwayBanner(): ReactNode {
  return (
    <div role="alert" className="flex justify-center gap-2 bg-caution-wash px-4 py-2 text-caution">
      <Unplug className="mt-0.5" />
      {wasEverPaired() ? <ComputerAway /> : <HubAway />}
    </div>
  );
}

function HubAway(): ReactNode {
  return (
    <p>
      <strong className="font-semibold">The hub is not answering.</strong> What you see may be out of date.
      Drafts are kept, and Belfry keeps trying.
      {!window.belfryDesktop && location.protocol === 'http:' && (
        <>
          {' '}
          If the hub has stopped or moved, run <code className="font-mono text-xs">belfry open</code>.
        </>
      )}
    </p>
  );
}

/** A phone cannot tell sleep from distance. It has little room, so the advice is folded away. */
function ComputerAway(): ReactNode {
  return (
    <details className="min-w-0 flex-1 text-xs">
      <summary className="cursor-pointer list-none">
        <strong className="block text-sm font-semibold">Your computer is asleep or out of reach.</strong>
        Drafts are kept, and Belfry keeps trying. <span className="underline">Help</span>
      </summary>
      <p className="pt-1">
        What you see may be out of date. If your computer is awake and on this network, its address has
        changed or this phone was revoked: choose “Pair a phone” there.
      </p>
    </details>
  );
}

export function DemoBanner(): ReactNode {
  if (!useHubIdentity().data?.demo) return null;
  return (
    <div
      role="note"
      className="flex items-center justify-center gap-2 border-b bg-sunken px-4 py-1.5 text-xs text-muted"
    >
      <FlaskConical className="size-3.5" />
      <p>
        <strong className="font-semibold text-soft">Demo hub.</strong> Its agents follow a script, and nothing
        here is kept.
      </p>
    </div>
  );
}

export function PausedBanner(): ReactNode {
  if (!useSeats().data?.all_paused) return null;
  return (
    <div
      role="note"
      className="flex items-center justify-center gap-2 bg-caution-wash px-4 py-1.5 text-xs text-caution"
    >
      <Pause className="size-3.5" />
      <p>
        <strong className="font-semibold">All wakes are paused.</strong> Messages are still stored.{' '}
        {may('pauseWakes') && (
          <button
            type="button"
            className="cursor-pointer font-semibold underline"
            onClick={() => runCommand('resumeAll')}
          >
            Resume
          </button>
        )}
      </p>
    </div>
  );
}
