import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { AnswerRecord } from '../../hub/contract/companion/prompts.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { Exact } from '../ui/Exact.tsx';
import { Time } from '../ui/Time.tsx';
import { gistOf } from './AgentList.logic.ts';

const ALLOWED: Record<AnswerRecord['kind'], string> = {
  permission: 'Allowed once',
  question: 'Answered',
  plan: 'Approved',
};

const GIVEN = { allow: '“Allow”', deny: '“Deny”' };

/** The record of what the Owner has answered to an agent's prompts through Belfry. */
export function Answers({ agent_id }: { agent_id: string }): ReactNode {
  const { data } = useQuery({
    queryKey: keys.answers(agent_id),
    queryFn: () => hub().listAnswers({ agent_id }),
    gcTime: 0,
  });
  if (!data?.answers.length) return null;
  return (
    <details>
      <summary className="cursor-pointer text-muted">Your answers to its prompts</summary>
      <ol className="card mt-3 divide-y">
        {data.answers.map((record) => (
          <AnswerItem key={record.prompt} record={record} />
        ))}
      </ol>
    </details>
  );
}

function AnswerItem({
  record: { kind, decision, answered_at, detail },
}: {
  record: AnswerRecord;
}): ReactNode {
  const allowed = detail?.answer.always === undefined ? ALLOWED[kind] : 'Always allowed';
  const given = detail && kind === 'permission' ? GIVEN[detail.answer.decision] : 'Answer';
  const outcome = {
    allow: detail ? allowed : 'Allowed',
    deny: 'Denied',
    sent: `${given} sent, and not confirmed`,
    late: `${given} too late: the terminal was answered first`,
  };
  const said = detail?.answer.reason ?? detail?.answer.answers?.flat().join(', ');
  const request = detail?.request;
  return (
    <li className="space-y-0.5 px-4 py-2.5 wrap-anywhere">
      <p>
        <span className="font-medium">{outcome[decision]}</span> {said && <bdi>“{said}”</bdi>}{' '}
        <Time at={answered_at} as="moment" />
      </p>
      {request && (
        <p className="font-mono text-xs leading-5 whitespace-pre-wrap text-soft">
          <Exact text={request.kind === 'plan' ? request.plan : gistOf(request)} />
        </p>
      )}
    </li>
  );
}
