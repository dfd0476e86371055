import { CheckCheck, Inbox } from 'lucide-react';
import { useMemo, useState, type ReactNode } from 'react';
import type { Output } from '../../hub/contract/operations.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { useDirectory } from '../data/directory.ts';
import { useNeeds, useUnread } from '../data/queries.ts';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { ThreadRow } from '../threads/ThreadRow.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { Group } from '../ui/Group.tsx';
import { loadable } from '../ui/loadable.tsx';
import { MissingDialog } from '../ui/MissingDialog.tsx';
import { notifyFailure } from '../ui/Notices.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { focusedRow } from '../ui/rows.ts';
import { useStore } from '../ui/store.ts';
import { useScrollPlace } from '../ui/useScrollPlace.ts';
import { digestAfter } from './absence.ts';
import { dismissCards } from './cards.ts';
import { Decisions, useCardsReady, useShown } from './Decisions.tsx';
import { Digest } from './Digest.tsx';
import { cardsOf, isDismissable, needsIn, type Decision } from './Inbox.logic.ts';
import { NoCards, useStoppedAgents } from './StoppedAgents.tsx';

const DismissDialog = loadable(
  async () => (await import('./DismissDialog.tsx')).DismissDialog,
  MissingDialog,
);
const FirstRun = loadable(async () => (await import('./FirstRun.tsx')).FirstRun);
const Welcome = loadable(async () => (await import('./FirstRun.tsx')).Welcome);

export function InboxScreen(): ReactNode {
  const needs = useNeeds();
  const unread = useUnread();
  const isReady = useCardsReady(needs.data?.needs);
  const cards = useMemo(() => needs.data && cardsOf(needs.data.needs), [needs.data]);
  return (
    <>
      <ScreenHeader title="Inbox" before={<Inbox className="max-md:hidden" />} />
      {cards && unread.data && isReady ? (
        <Contents {...cards} unread={unread.data} />
      ) : (
        <NotLoaded what="the inbox" query={needs.error ? needs : unread} />
      )}
    </>
  );
}

interface ContentsProps {
  needs: Decision[];
  news: Decision[];
  unread: Output<'listUnread'>;
}

function Contents({ needs, news, unread }: ContentsProps): ReactNode {
  const { isLocalOwner, isSupervisor } = useDirectory();
  const after = useStore(digestAfter);
  const [shown, holdStill] = useShown(needs);
  const [shownNews, holdNewsStill] = useShown(news);
  const mail = [...needs, ...news].flatMap(needsIn).filter((need) => need.kind === 'mail');
  const threads = unread.threads.filter(({ thread }) => !mail.some((each) => each.thread === thread));
  const scroller = useScrollPlace();
  const stopped = useStoppedAgents();
  const [beganEmpty] = useState(needs.length === 0);
  const [isDismissing, setDismissing] = useState(false);
  const dismissable = needs.filter(isDismissable);
  useCommands({
    reply: needs.some(({ kind }) => kind === 'mail' || kind === 'prompt') && startReply,
    dismissSeveral: dismissable.length > 1 && (() => setDismissing(true)),
    dismissNews: news.length > 0 && (() => dismissCards(shownNews).catch(notifyFailure)),
  });

  const isEmpty = shown.length + news.length + threads.length === 0 && !stopped;
  if (unread.has_had_mail && isEmpty && after === null) {
    return (
      <EmptyState icon={CheckCheck} title="Nothing needs you">
        Questions and new messages arrive here. To give your agents something to do, open a channel and start
        a thread.
      </EmptyState>
    );
  }
  return (
    <div ref={scroller} className="relative flex-1 overflow-y-auto">
      <div className="column space-y-7 py-6">
        {after !== null && <Digest after={after} />}
        {(unread.has_had_mail || shown.length > 0 || stopped) && (
          <Group
            title="Needs you"
            count={needs.length}
            action={dismissable.length > 1 && <CommandButton command="dismissSeveral" tone="quiet" />}
          >
            <Decisions isNew={beganEmpty} shown={shown} onEngage={holdStill}>
              <NoCards stopped={stopped} />
            </Decisions>
          </Group>
        )}
        {isDismissing && <DismissDialog cards={dismissable} onClose={() => setDismissing(false)} />}
        {news.length > 0 && (
          <Group
            title="News"
            count={news.length}
            action={<CommandButton command="dismissNews" tone="quiet" />}
          >
            <Decisions shown={shownNews} onEngage={holdNewsStill} />
          </Group>
        )}
        {threads.length > 0 && (
          <Group
            title="Unread"
            count={threads.length}
            action={<CommandButton command="markAllRead" tone="quiet" />}
          >
            <div className="card divide-y overflow-hidden">
              {threads.map((thread) => (
                <ThreadRow key={thread.thread} thread={thread} showChannel />
              ))}
            </div>
          </Group>
        )}
        {!unread.has_had_mail &&
          (isLocalOwner ? <FirstRun /> : !isSupervisor && needs.length === 0 && <Welcome />)}
      </div>
    </div>
  );
}

function startReply(): void {
  const field = (focusedRow() ?? document).querySelector<HTMLElement>(
    'textarea, [data-reply], [data-unfolds]',
  );
  if (field?.matches('[data-unfolds]')) field.click();
  else field?.focus();
}
