import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { newId } from '../../hub/contract/ids.ts';
import { hub } from '../data/session.ts';
import { Problem } from '../ui/Problem.tsx';
import { Decide } from './Card.tsx';

interface ChoicesProps {
  asked: { thread: string; message: string; author: string };
  choices: string[];
}

/** The answers that a question offers. Each posts itself as the reply. */
export function Choices({
  asked: { thread, message: in_reply_to, author },
  choices,
}: ChoicesProps): ReactNode {
  // One id for all of them, so that no retry or second thought answers twice.
  const [message] = useState(() => newId('msg'));
  const answer = useMutation({
    mutationFn: (body: string) => hub().reply({ thread, message, body, to: [author], in_reply_to }),
  });
  return (
    <div role="group" aria-label="Choices" className="mt-2 flex flex-wrap items-center gap-2">
      {choices.map((choice, index) => (
        <Decide
          key={index}
          by={`${index + 1}`}
          className="max-w-full"
          disabled={answer.isPending || answer.isSuccess}
          onClick={() => answer.mutate(choice)}
        >
          <bdi className="truncate" title={choice}>
            {choice}
          </bdi>
        </Decide>
      ))}
      <Problem error={answer.error} />
    </div>
  );
}
