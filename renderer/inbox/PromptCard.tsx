import { useMutation } from '@tanstack/react-query';
import { useEffect, useState, type MouseEvent, type ReactNode } from 'react';
import { Link } from 'react-router';
import {
  ALWAYS_SCOPES,
  ANSWER_SENT,
  whereToAnswer,
  whyItMayLinger,
} from '../../hub/contract/companion/activity-text.ts';
import { isAlwaysForDevices, mayAnswer } from '../../hub/contract/companion/device-access.ts';
import { PROMPTS } from '../../hub/contract/companion/need-summaries.ts';
import type { AlwaysOption, PromptAnswer } from '../../hub/contract/companion/prompts.ts';
import { ApiError } from '../../hub/contract/errors.ts';
import { thisDevice } from '../data/device.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { Avatar } from '../members/Member.tsx';
import { Button } from '../ui/Button.tsx';
import { DecisionButton } from '../ui/DecisionButton.tsx';
import { Exact } from '../ui/Exact.tsx';
import { isComposing } from '../ui/keystrokes.ts';
import { Note } from '../ui/Note.tsx';
import { notify, notifyFailure } from '../ui/Notices.tsx';
import { Problem } from '../ui/Problem.tsx';
import { StillWaiting } from '../ui/StillWaiting.tsx';
import { useStore } from '../ui/store.ts';
import { Time } from '../ui/Time.tsx';
import { isTap } from '../ui/touch.ts';
import { AllowSheet } from './AllowSheet.tsx';
import { Card, Waiting } from './Card.tsx';
import { dismissCards } from './cards.ts';
import type { OpenPrompt } from './Inbox.logic.ts';
import { NOTHING_TYPED, promptDraft } from './prompt-drafts.ts';
import { answersOf } from './Prompt.logic.ts';
import { PromptQuestions } from './PromptQuestions.tsx';
import { Code, PromptText } from './PromptText.tsx';

/** The ids of the cards that hold typed text which has not been sent. */
export const promptsTypedInto = new Set<string>();

const isTooLate = (error: Error | null): boolean =>
  error instanceof ApiError && error.code === 'PROMPT_CLOSED';

export function PromptCard({ need }: { need: OpenPrompt }): ReactNode {
  const { id, prompt, gone } = need;
  const { agent_id, handle, request } = prompt;
  const device = thisDevice.get();
  const answerable = prompt.answerable && (!device || mayAnswer(device, request));
  const draft = promptDraft(prompt.id);
  const { reason, given } = useStore(draft);
  const [tapped, setTapped] = useState<{ always?: number } | null>(null);
  const answer = useMutation({
    mutationFn: (fields: PromptAnswer) => hub().answerPrompt({ prompt: prompt.id, ...fields }),
    // By then the card may have left the screen.
    onSuccess() {
      draft.set(NOTHING_TYPED);
      if (prompt.queued) notify(ANSWER_SENT);
    },
    onError: (error) => isTooLate(error) && notifyFailure(error),
  });
  const isTypedInto = reason !== '' || given.some((each) => each?.typed);
  useEffect(() => {
    if (isTypedInto) promptsTypedInto.add(id);
    return () => void promptsTypedInto.delete(id);
  }, [id, isTypedInto]);
  if (gone && !isTypedInto) return null;

  const isOver = !answer.isPending && !answer.isSuccess && (gone || isTooLate(answer.error));
  const disabled = answer.isPending || answer.isSuccess || isOver;
  const deny = (): void => answer.mutate({ decision: 'deny', reason: reason.trim() || undefined });
  const allow = (click: MouseEvent, always?: number): void =>
    isTap(click) ? setTapped({ always }) : answer.mutate({ decision: 'allow', always });
  const lasting = request.kind === 'permission' ? request.always[tapped?.always ?? -1] : undefined;
  const answers = request.kind === 'question' ? answersOf(request.questions, given) : undefined;
  const lingering = whyItMayLinger(prompt);
  const title = `@${handle} ${PROMPTS[request.kind]}`;
  return (
    <Card aria-label={title} data-prompt>
      <div className="flex items-center gap-3 px-4 pt-3">
        <Avatar id={agent_id} />
        <h3 className="flex min-w-0 flex-1 flex-wrap gap-x-2 text-base font-semibold wrap-anywhere">
          <span>
            <Link to={paths.agent(agent_id)} className="hover:underline">
              @{handle}
            </Link>{' '}
            {PROMPTS[request.kind]}
          </span>
          {need.waiting.length > 1 && <Waiting agents={need.waiting} />}
        </h3>
        <Time at={need.since} as="age" />
      </div>
      <form
        className="space-y-2.5 px-4 pt-2 pb-3 sm:pl-14"
        onSubmit={(event) => {
          event.preventDefault();
          if (answers) answer.mutate({ decision: 'allow', answers });
        }}
      >
        <PromptText prompt={prompt} />
        {request.kind === 'question' && (
          <PromptQuestions
            questions={request.questions}
            given={given}
            disabled={disabled || !answerable}
            onChange={(next) => draft.set({ reason, given: next })}
            onAnswer={(chosen) => answer.mutate({ decision: 'allow', answers: chosen })}
          />
        )}
        {isOver && (
          <Note caution>This was answered elsewhere, or cancelled. Nothing was sent from here.</Note>
        )}
        {answerable && lingering && !isOver && <Note>{lingering}</Note>}
        {answerable ? (
          <div className="flex flex-wrap items-center gap-2 max-sm:*:h-9">
            <input
              data-reply
              aria-label="Reason"
              placeholder="Reason, if you deny it…"
              maxLength={10_000}
              className="field h-7 min-w-0 flex-1 rounded-md px-2.5 max-sm:basis-full"
              value={reason}
              readOnly={disabled}
              onChange={({ target }) => draft.set({ reason: target.value, given })}
              onKeyDown={(event) => {
                if (isComposing(event.nativeEvent)) return;
                if (event.key === 'Escape') event.currentTarget.closest('article')?.focus();
                if (event.key !== 'Enter') return;
                event.preventDefault();
                if (!disabled && reason.trim()) deny();
              }}
            />
            {isOver && isTypedInto ? (
              <Button onClick={() => draft.set(NOTHING_TYPED)}>Discard</Button>
            ) : (
              <>
                <DecisionButton shortcut="x" className="max-sm:flex-1" disabled={disabled} onClick={deny}>
                  Deny
                </DecisionButton>
                {request.kind === 'question' ? (
                  <Button
                    type="submit"
                    tone="primary"
                    className="max-sm:flex-1"
                    disabled={disabled || !answers}
                  >
                    Answer
                  </Button>
                ) : (
                  <DecisionButton
                    shortcut="1"
                    tone="primary"
                    className="max-sm:flex-1"
                    disabled={disabled}
                    onClick={allow}
                  >
                    {request.kind === 'plan' ? 'Approve' : 'Allow once'}
                  </DecisionButton>
                )}
              </>
            )}
          </div>
        ) : (
          <Note>
            {prompt.answerable ? (
              'This phone was paired without answering permission prompts. Answer on your computer.'
            ) : (
              <Exact text={`${whereToAnswer(prompt)} ${lingering ?? ''}`.trim()} />
            )}
          </Note>
        )}
        {request.kind === 'plan' && request.after_turn && (
          <div className="flex justify-end">
            <DecisionButton
              shortcut="x"
              tone="quiet"
              onClick={() => dismissCards([need]).catch(notifyFailure)}
            >
              Dismiss
            </DecisionButton>
          </div>
        )}
        {answerable &&
          request.kind === 'permission' &&
          request.always.map(
            (option, always) =>
              (!device || isAlwaysForDevices(option)) && (
                <Always key={always} option={option}>
                  <DecisionButton
                    shortcut={`${always + 2}`}
                    tone="quiet"
                    disabled={disabled}
                    onClick={(click) => allow(click, always)}
                  >
                    Always allow
                  </DecisionButton>
                </Always>
              ),
          )}
        <StillWaiting isPending={answer.isPending} />
        {!isOver && <Problem error={answer.error} />}
      </form>
      {tapped && !disabled && (
        <AllowSheet
          title={title}
          action={request.kind === 'plan' ? 'Yes, approve' : lasting ? 'Yes, always allow' : 'Yes, allow'}
          onAllow={() => answer.mutate({ decision: 'allow', ...tapped })}
          onClose={() => setTapped(null)}
        >
          <PromptText prompt={prompt} />
          {lasting && <Always option={lasting} />}
        </AllowSheet>
      )}
    </Card>
  );
}

function Always({
  option: { rules, scope },
  children,
}: {
  option: AlwaysOption;
  children?: ReactNode;
}): ReactNode {
  return (
    <div className="flex items-center gap-3 border-t pt-2.5">
      <p className="min-w-0 flex-1 text-xs leading-5 text-muted">
        From now on, {ALWAYS_SCOPES[scope]}:{' '}
        {rules.map((rule, index) => (
          <Code key={index} text={rule} className="block text-ink" />
        ))}
      </p>
      {children}
    </div>
  );
}
