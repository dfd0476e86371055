import { CheckCheck, Inbox } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Output } from '../../hub/contract/operations.ts';
import { ThreadRow } from '../channel/ThreadRow.tsx';
import { useCommands } from '../commands/offers.ts';
import { useNeeds, useUnread } from '../data/queries.ts';
import { useStore } from '../data/store.ts';
import { useDirectory } from '../members/directory.ts';
import { FirstRun } from '../setup/FirstRun.tsx';
import { ScreenHeader } from '../shell/ScreenHeader.tsx';
import { Welcome } from '../team/Welcome.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Group } from '../ui/Group.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { focusedRow } from '../ui/rows.ts';
import { digestAfter } from './absence.ts';
import { DecisionCard } from './DecisionCard.tsx';
import { Digest } from './Digest.tsx';
import { decisionsOf, type Decision } from './Inbox.logic.ts';
import { QuestionCard } from './QuestionCard.tsx';

/** The rest appear as these are dealt with. */
const MOST_CARDS = 30;

export function InboxScreen(): ReactNode {
  const needs = useNeeds();
  const unread = useUnread();
  return (
    <>
      <ScreenHeader title="Inbox" before={<Inbox className="max-md:hidden" />} />
      {needs.data && unread.data ? (
        <Contents decisions={decisionsOf(needs.data.needs)} unread={unread.data} />
      ) : (
        <NotLoaded what="the inbox" query={needs.error ? needs : unread} />
      )}
    </>
  );
}

function Contents({ decisions, unread }: { decisions: Decision[]; unread: Output<'listUnread'> }): ReactNode {
  const { atHome } = useDirectory();
  const after = useStore(digestAfter);
  const asking = new Set(decisions.flatMap(({ kind, id }) => (kind === 'question' ? id : [])));
  const threads = unread.threads.filter(({ thread }) => !asking.has(thread));
  useCommands({
    reply: asking.size > 0 && (() => (focusedRow() ?? document).querySelector('textarea')?.focus()),
  });

  if (unread.has_had_mail && decisions.length + threads.length === 0) {
    return (
      <EmptyState icon={CheckCheck} title="Nothing needs you">
        Questions and new messages arrive here. To give your agents something to do, open a channel and start
        a thread.
      </EmptyState>
    );
  }
  return (
    <div className="relative flex-1 overflow-y-auto">
      <div className="column space-y-7 py-6">
        {after !== null && <Digest after={after} />}
        {(unread.has_had_mail || decisions.length > 0) && (
          <Group title="Needs you" count={decisions.length}>
            <div className="space-y-2.5">
              {decisions
                .slice(0, MOST_CARDS)
                .map((each) =>
                  each.kind === 'question' ? (
                    <QuestionCard key={each.id} question={each} />
                  ) : (
                    <DecisionCard key={each.id} need={each} />
                  ),
                )}
              {decisions.length === 0 && (
                <p className="rounded-lg border border-dashed px-4 py-3 text-muted">
                  Nobody is waiting for you.
                </p>
              )}
            </div>
          </Group>
        )}
        {threads.length > 0 && (
          <Group title="Unread" count={threads.length}>
            <div className="card divide-y overflow-hidden">
              {threads.map((thread) => (
                <ThreadRow key={thread.thread} thread={thread} showChannel />
              ))}
            </div>
          </Group>
        )}
        {!unread.has_had_mail && (atHome ? <FirstRun /> : decisions.length === 0 && <Welcome />)}
      </div>
    </div>
  );
}
