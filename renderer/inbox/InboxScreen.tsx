import { Bot, CheckCheck, Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import { ThreadRow } from '../channel/ThreadRow.tsx';
import { useCommands } from '../commands/offers.ts';
import { useOverview, type Overview } from '../data/queries.ts';
import { ConnectAgent } from '../members/ConnectAgent.tsx';
import { useDirectory } from '../members/directory.ts';
import { ScreenHeader } from '../shell/ScreenHeader.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { focusedRow } from '../ui/rows.ts';
import { arrangeInbox } from './Inbox.logic.ts';
import { InvitationCard } from './InvitationCard.tsx';
import { QuestionCard } from './QuestionCard.tsx';
import { StrangerCard } from './StrangerCard.tsx';

/** A runaway script can sign in thousands of keys. The rest appear as these are answered. */
const MAX_STRANGERS_SHOWN = 20;

export function InboxScreen(): ReactNode {
  const overview = useOverview();
  useCommands({
    reply:
      Boolean(overview.data?.mail.length) &&
      (() => (focusedRow() ?? document).querySelector('textarea')?.focus()),
  });
  return (
    <>
      <ScreenHeader title="Inbox" before={<Inbox className="max-md:hidden" />} />
      {overview.data ? (
        <Sections overview={overview.data} />
      ) : (
        <NotLoaded what="the inbox" query={overview} />
      )}
    </>
  );
}

function Sections({ overview }: { overview: Overview }): ReactNode {
  const { profiles } = useDirectory();
  const { strangers, questions, invitations, needs, unread } = arrangeInbox(overview, profiles);
  if (needs + unread.length === 0) return <EmptyInbox />;

  return (
    <div className="relative flex-1 overflow-y-auto">
      <div className="column space-y-7 py-6">
        <Section title="Needs you" count={needs}>
          <div className="space-y-2.5">
            {strangers.slice(0, MAX_STRANGERS_SHOWN).map((profile) => (
              <StrangerCard key={profile.agent_id} profile={profile} />
            ))}
            {questions.map((question) => (
              <QuestionCard key={question.latest.thread} question={question} />
            ))}
            {invitations.map((invitation) => (
              <InvitationCard key={invitation.invite_id} invitation={invitation} />
            ))}
            {needs === 0 && (
              <p className="rounded-lg border border-dashed px-4 py-3 text-muted">
                Nobody is waiting for you.
              </p>
            )}
          </div>
        </Section>
        {unread.length > 0 && (
          <Section title="Unread" count={unread.length}>
            <div className="card divide-y overflow-hidden">
              {unread.map((thread) => (
                <ThreadRow key={thread.thread} thread={thread} showChannel />
              ))}
            </div>
          </Section>
        )}
      </div>
    </div>
  );
}

function Section({
  title,
  count,
  children,
}: {
  title: string;
  count: number;
  children: ReactNode;
}): ReactNode {
  return (
    <section aria-label={title}>
      <h2 className="mb-2.5 font-semibold">
        {title} {count > 0 && <span className="ml-1 font-normal text-muted tabular-nums">{count}</span>}
      </h2>
      {children}
    </section>
  );
}

function EmptyInbox(): ReactNode {
  const { profiles } = useDirectory();
  if ([...profiles.values()].some(({ kind }) => kind === 'agent')) {
    return (
      <EmptyState icon={CheckCheck} title="Nothing needs you">
        Questions and new messages arrive here. To give your agents something to do, open a channel and start
        a thread.
      </EmptyState>
    );
  }
  return (
    <EmptyState icon={Bot} title="Connect your first agent" action={<ConnectAgent />}>
      Paste this to a coding agent on this computer. It will show up here once it has signed in.
    </EmptyState>
  );
}
