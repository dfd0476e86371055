import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Composer, type Post } from '../composer/Composer.tsx';
import { draftFor } from '../composer/drafts.ts';
import { paths } from '../data/paths.ts';
import { useChannels } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { Avatar, MemberName } from '../members/Member.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Time } from '../ui/Time.tsx';
import { Card, Decide, Waiting } from './Card.tsx';
import { Choices } from './Choices.tsx';
import type { Question } from './Inbox.logic.ts';

export function QuestionCard({ question: { messages, latest, waiting } }: { question: Question }): ReactNode {
  const { thread, channel_id } = latest;
  const asked = messages.findLast(({ question }) => question?.choices.length);
  const canPost = useChannels().data?.find((channel) => channel.channel_id === channel_id)?.can_post ?? true;
  const dismiss = useMutation({
    mutationFn: () => hub().markThread({ thread, through: latest.channel_seq, dismiss: true }),
  });

  async function answer(fields: Post): Promise<void> {
    await hub().reply({ thread, ...fields, in_reply_to: latest.message });
    dismiss.mutate();
  }

  const dismissButton = (
    <Decide by="x" tone="quiet" disabled={dismiss.isPending} onClick={() => dismiss.mutate()}>
      Dismiss
    </Decide>
  );

  return (
    <Card data-drop-zone aria-label={latest.title}>
      <h3 className="flex items-baseline gap-2 border-b px-4 py-2.5">
        <Link
          to={paths.thread(channel_id, thread)}
          className="truncate text-base font-semibold hover:underline"
        >
          <bdi>{latest.title}</bdi>
        </Link>
        <bdi className="max-w-1/3 shrink-0 truncate text-xs text-muted">{latest.channel_name}</bdi>
        <span className="flex-1" />
        <Waiting agents={waiting} />
      </h3>
      <div className="space-y-3 px-4 py-3">
        {messages.map((mail) => (
          <div key={mail.message} className="flex gap-3">
            <Avatar id={mail.author} />
            <div className="min-w-0 flex-1">
              <p className="flex items-baseline justify-between gap-2">
                <MemberName id={mail.author} />
                <Time at={mail.since} as="age" />
              </p>
              <Markdown source={mail.body} />
              {canPost && mail === asked && (
                <Choices key={mail.message} asked={mail} choices={mail.question?.choices ?? []} />
              )}
            </div>
          </div>
        ))}
        <div className="space-y-2 sm:pl-10">
          {canPost ? (
            <Composer
              store={draftFor(`answer.${thread}`)}
              channelId={channel_id}
              threadId={latest.message}
              label="Answer"
              placeholder="Answer…"
              answering={messages.map(({ author }) => author)}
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
