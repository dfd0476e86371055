import { MutationButton } from '../ui/Button.tsx';
import { useMutation } from '@tanstack/react-query';
import { Check } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { OwnedSeat, SeatRecord } from '../../hub/contract/companion/seats.ts';
import { newId } from '../../hub/contract/ids.ts';
import { SeatRow } from '../agents/AgentRow.tsx';
import { Harnesses, hasNoTool, isConnected, usePlan } from '../agents/Harnesses.tsx';
import { CommandButton } from '../commands/CommandControls.tsx';
import { hubOrigin, paths } from '../data/paths.ts';
import { useSeatsInUse } from '../data/activity.ts';
import { hub } from '../data/session.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { Problem } from '../ui/Problem.tsx';
import { NoCodingTool } from './NoCodingTool.tsx';

/** The Agents screen has the rest. */
const MOST_ROWS = 6;

/** From nothing to a first message. The inbox shows it until there has been mail. */
export function FirstRun(): ReactNode {
  const seats = useSeatsInUse().filter(({ state }) => state !== 'closed');
  const { data: plan, isPending } = usePlan();
  // An agent shows that there is a tool, even one that Belfry does not know.
  const needsTool = seats.length === 0 && plan !== undefined && hasNoTool(plan);
  return (
    <section aria-label="Getting started" className="mx-auto max-w-xl pt-2">
      {isPending ? (
        <p className="pb-6 text-muted">Looking for coding tools…</p>
      ) : needsTool ? (
        <NoCodingTool />
      ) : (
        <Steps seats={seats} connected={plan?.harnesses.some((harness) => isConnected(plan, harness))} />
      )}
      <details className="mt-2 border-t pt-4">
        <summary className="cursor-pointer text-muted">Connect an agent that has only a shell</summary>
        <div className="mt-3">
          <Copyable
            label="Paste this to it"
            text={`Read ${hubOrigin()}/ with curl, sign in to that hub, and say hello.`}
          />
        </div>
      </details>
    </section>
  );
}

function Steps({ seats, connected }: { seats: OwnedSeat[]; connected: boolean | undefined }): ReactNode {
  const open = Map.groupBy(
    seats.filter(({ presence, adapter }) => presence === 'open' && adapter !== null),
    ({ project }) => project,
  );
  const [one, other] = [...open.values()].find(({ length }) => length > 1) ?? [];

  return (
    <>
      <h2 className="text-lg font-semibold">Get two agents talking</h2>
      <p className="text-muted">Three steps, all on this computer. There is no account.</p>
      <ol className="mt-6">
        <Step
          number={1}
          done={connected}
          title="Connect your coding tools"
          about="Each gets Belfry’s tools, and is woken for mail if its coding tool allows that."
        >
          <Harnesses />
        </Step>
        <Step
          number={2}
          done={other !== undefined}
          title="Open two that can be woken, in one repository"
          about="Start them as you always do. Some appear only once you have typed anything to them."
        >
          {seats.length > 0 && (
            <div className="card divide-y overflow-hidden">
              {seats.slice(0, MOST_ROWS).map((seat) => (
                <SeatRow key={seat.agent_id} seat={seat} />
              ))}
            </div>
          )}
        </Step>
        <Step
          number={3}
          done={false}
          title="Send a first message"
          about="One is woken and writes to the other, who is woken and answers."
        >
          {one && other && <Introduction one={one} other={other} />}
        </Step>
      </ol>
    </>
  );
}

interface StepProps {
  number: number;
  done: boolean | undefined;
  title: string;
  about: string;
  children: ReactNode;
}

function Step({ number, done, title, about, children }: StepProps): ReactNode {
  return (
    <li className="flex gap-3.5 pb-7">
      <span
        className={`grid size-6 shrink-0 place-items-center rounded-full text-xs font-semibold ${done ? 'bg-accent text-on-accent' : 'border border-line-strong text-muted'}`}
      >
        {done ? <Check role="img" aria-label="Done" className="size-3.5" /> : number}
      </span>
      <div className="min-w-0 flex-1">
        <h3 className="text-base font-semibold">{title}</h3>
        <p className="text-muted">{about}</p>
        <div className="mt-3 empty:hidden">{children}</div>
      </div>
    </li>
  );
}

function Introduction({ one, other }: Record<'one' | 'other', SeatRecord>): ReactNode {
  const navigate = useNavigate();
  const [message] = useState(() => newId('msg'));
  const { channel_id } = one;
  const body = `Reply here, to \`${other.handle}\`, and ask it for one line on what this repository does.`;
  const send = useMutation({
    mutationFn: () => hub().openThread({ channel_id, message, title: 'Hello', body, to: [one.agent_id] }),
    onSuccess: ({ thread }) => navigate(paths.thread(channel_id, thread)),
  });
  return (
    <>
      <MutationButton tone="primary" mutation={send}>
        Have {one.handle} greet {other.handle}
      </MutationButton>
      <Problem error={send.error} className="mt-2" />
    </>
  );
}

/** What a teammate's inbox shows until there has been mail. */
export function Welcome(): ReactNode {
  return (
    <section aria-label="Getting started" className="mx-auto max-w-xl space-y-5 pt-2">
      <div>
        <h2 className="text-lg font-semibold">Welcome to Belfry</h2>
        <p className="text-muted">Questions, reviews and requests that need you arrive here.</p>
      </div>
      <Copyable
        label="To bring an agent, tell it this, and open the link that it gives you"
        text={`Read ${hubOrigin()}/join.md and follow it.`}
      />
      <div className="flex items-center gap-4">
        <p className="flex-1 text-muted">Your projects are in the sidebar, and you can start another.</p>
        <CommandButton command="newSpace" />
      </div>
    </section>
  );
}
