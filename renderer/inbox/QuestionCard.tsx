import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { Link } from 'react-router';
import { Choices } from '../composer/Choices.tsx';
import { Composer } from '../composer/Composer.tsx';
import { blankDraft, draftFor, isBlank, type Draft } from '../composer/drafts.ts';
import type { Post } from '../composer/sending.ts';
import { paths } from '../data/paths.ts';
import { useChannels } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { DecisionButton } from '../ui/DecisionButton.tsx';
import { Problem } from '../ui/Problem.tsx';
import { useStore, type Store } from '../ui/store.ts';
import { Card, Waiting } from './Card.tsx';
import { CardMessage, LaterMessages } from './CardMessage.tsx';
import { dismissCards } from './cards.ts';
import type { Question } from './Inbox.logic.ts';

const AUTHOR_NOTES: Partial<Record<Question['author_state'], string>> = {
  cleared:
    'This agent’s conversation was cleared after it wrote this. It will be shown this message with your answer, but no longer knows the rest.',
  closed:
    'This agent’s conversation has closed. Your answer waits until you resume it, and goes to no other.',
};

export function answerDraft({ id }: Question): Store<Draft> {
  return draftFor(`answer.${id}`);
}

export function QuestionCard({ question }: { question: Question }): ReactNode {
  const { thread, channel_id, seen_through, waiting, gone } = question;
  const asked = question.question?.open && !gone ? question.question : undefined;
  const note = gone
    ? 'This was dealt with while you were typing. What you wrote has not been sent.'
    : AUTHOR_NOTES[question.author_state];
  const store = answerDraft(question);
  const draft = useStore(store);
  const canPost = useChannels().data?.find((channel) => channel.channel_id === channel_id)?.can_post ?? true;
  const dismiss = useMutation({ mutationFn: () => dismissCards([question]) });
  const [isOpened, setOpened] = useState(false);
  const isFolded = question.author_state === 'closed' && !isOpened && isBlank(draft);

  // A key that was on its way when more came was meant for the card as it was.
  const card = useRef<HTMLElement>(null);
  const newest = question.later.at(-1)?.message ?? question.message;
  useEffect(() => {
    const element = card.current;
    return () => element?.blur();
  }, [newest]);

  async function answer(fields: Post): Promise<void> {
    await hub().respond({
      thread,
      ...fields,
      in_reply_to: question.message,
      seen_through: gone ? undefined : seen_through,
    });
    if (!question.question) await hub().markThread({ thread, through: question.channel_seq });
  }

  function open(): void {
    flushSync(() => setOpened(true));
    card.current?.querySelector('textarea')?.focus();
  }

  if (gone && isBlank(draft)) return null;
  const dismissButton = gone ? (
    <Button tone="quiet" onClick={() => store.set(blankDraft())}>
      Discard
    </Button>
  ) : (
    <DecisionButton shortcut="x" tone="quiet" disabled={dismiss.isPending} onClick={() => dismiss.mutate()}>
      Dismiss
    </DecisionButton>
  );

  return (
    <Card ref={card} data-drop-zone aria-label={question.title}>
      <h3 className="flex items-baseline gap-x-2 border-b max-sm:flex-wrap px-4 py-2.5">
        <Link
          to={paths.thread(channel_id, thread)}
          className="text-base font-semibold hover:underline max-sm:line-clamp-2 max-sm:basis-full max-sm:wrap-anywhere sm:truncate"
        >
          <bdi>{question.title}</bdi>
        </Link>
        <bdi className="max-w-1/3 shrink-0 truncate text-xs text-muted">{question.channel_name}</bdi>
        <span className="flex-1" />
        {!note && <Waiting agents={waiting} />}
      </h3>
      <div className="space-y-3 px-4 py-3">
        <CardMessage {...question} />
        <div className="space-y-2.5 sm:pl-10">
          <LaterMessages question={question} />
          {note && !isFolded && (
            <p role="note" className="rounded-md bg-caution-wash px-3 py-2 text-caution">
              {note}
            </p>
          )}
          {canPost && !isFolded && asked && asked.choices.length > 0 && (
            <Choices asked={question} choices={asked.choices} typed={store} seenThrough={seen_through} />
          )}
          {canPost && isFolded ? (
            <p className="flex flex-wrap items-center justify-end gap-2 text-muted">
              <span className="flex-1 basis-48">Its conversation has closed.</span>
              {dismissButton}
              <Button data-unfolds onClick={open}>
                Answer
              </Button>
            </p>
          ) : canPost ? (
            <Composer
              store={store}
              channelId={channel_id}
              threadId={question.message}
              label="Answer"
              placeholder="Answer…"
              answering={[question.author]}
              post={answer}
              actions={dismissButton}
            />
          ) : (
            <p className="flex items-center justify-between gap-2 text-muted">
              You can read this channel, but not post in it. {dismissButton}
            </p>
          )}
          <Problem error={dismiss.error} />
        </div>
      </div>
    </Card>
  );
}
