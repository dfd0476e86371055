import { setTimeout as pause } from 'node:timers/promises';
import { backoff } from '../../contract/backoff.ts';
import type { ActivityReport } from '../../contract/companion/activity.ts';
import type { NewPrompt, PromptAnswer } from '../../contract/companion/prompts.ts';
import { parseJson } from '../../contract/json.ts';
import { SECOND } from '../../contract/limits.ts';
import { textFields } from '../hook-input.ts';
import type { Observer, Reporter } from '../observing.ts';
import { followDialogs } from './dialogs.ts';
import { hookOutputOf, promptOf, type PermissionRequest } from './prompts.ts';
import { followStatus, type Status } from './status.ts';
import { progressOf, type ToolCall } from './transcript.ts';

type State = NonNullable<ActivityReport['state']>;

/** The fields that setup.ts names. Each is text, with objects as JSON. */
type HookInput = Record<string, string | undefined>;

/**
 * Follows this process's window. Its status file says whether it works, waits or is idle, and hooks say what it waits for
 * and why it stopped. With no status nothing is reported, since nothing would say when a report stopped being true.
 */
export function observeWindow(reporter: Reporter): Observer {
  const dialogs = followDialogs(reporter);
  let last: Status | undefined;
  let state: State = 'unknown';
  let failedAt = 0;
  let interruptedAt = 0;

  function report(next: State, at: number, details?: ActivityReport): void {
    state = next;
    reporter.report({ state, since: new Date(at).toISOString(), ...details });
  }

  function stateAfter({ status, waitingFor, at }: Status): State {
    // A failure stands until the next turn or conversation.
    const isFailed = state === 'failed';
    if (status === 'unknown') return 'unknown';
    if (status === 'waiting' && waitingFor === 'dialog open') return state === 'unknown' ? 'idle' : state;
    if (status === 'idle') return isFailed ? 'failed' : 'idle';
    return isFailed && (status === 'shell' || at <= failedAt) ? 'failed' : 'working';
  }

  followStatus((status) => {
    if (last && status.conversation !== last.conversation) report('unknown', status.at);
    const next = stateAfter(status);
    const interrupted = next === 'idle' && interruptedAt >= (last?.at ?? Infinity);
    if (next !== state) report(next, status.at, { interrupted });
    last = status;
    dialogs.update(status, state === 'working');
  });

  /** The terminal may have been answered first. The tool's result, which comes before its turn ends, says so. */
  async function reportWhoAnswered(
    call: ToolCall,
    request: NewPrompt,
    askedAt: number,
    { decision }: PromptAnswer,
  ): Promise<void> {
    for (let reads = 0, isOver = false; !isOver; reads++) {
      isOver = state !== 'working';
      await pause(backoff(reads, { first: SECOND / 2, longest: 10 * SECOND }), undefined, { ref: false });
      const { result } = progressOf(call, askedAt);
      if (!result) continue;
      const by = result.answeredBy ?? (decision === 'deny' && result.hasRun ? 'terminal' : undefined);
      return by && reporter.report({ answered: { request, by } });
    }
  }

  async function askOwner(hook: HookInput, cancelled: AbortSignal): Promise<string> {
    const askedAt = Date.now();
    const request: PermissionRequest = {
      tool: hook.tool ?? '',
      input: parseJson(hook.input ?? '') as PermissionRequest['input'],
      folder: hook.folder ?? '',
      suggestions: (parseJson(hook.suggestions ?? '') ?? []) as PermissionRequest['suggestions'],
    };
    if (!request.input || !last?.hasTerminal) return '';
    // A subagent's dialog is not shown until its hook returns, so that hook must not wait.
    const { agent = '', transcript = '' } = hook;
    const [call, shown] = [{ ...request, agent, transcript }, await promptOf(request)];
    const prompt = reporter.openPrompt(shown, !agent);
    dialogs.add(call, prompt, askedAt);
    if (agent) return '';

    if (cancelled.aborted) prompt.withdraw();
    cancelled.addEventListener('abort', prompt.withdraw);
    const answer = await prompt.answer;
    if (answer) void reportWhoAnswered(call, shown, askedAt, answer);
    return answer ? hookOutputOf(request, answer) : '';
  }

  async function answerHook(input: Record<string, unknown>, cancelled: AbortSignal): Promise<string> {
    const hook = textFields(input);
    if (state === 'unknown') return '';
    if (hook.event === 'PermissionRequest') return askOwner(hook, cancelled);
    if (hook.agent) return '';

    if (hook.event === 'StopFailure') {
      const code =
        hook.error === 'rate_limit' || hook.error === 'billing_error' ? 'usage_limit' : 'api_error';
      report('failed', (failedAt = Date.now()), { failure: { code, detail: hook.message?.slice(0, 1000) } });
    } else if (hook.event === 'Interrupt') {
      if (state === 'idle') reporter.report({ state, interrupted: true });
      else interruptedAt = Date.now();
    }
    return '';
  }

  return {
    answerHook,
    hear(words, conversation) {
      const isOurs = conversation === last?.conversation;
      if (isOurs) reporter.report(words);
      return isOurs;
    },
  };
}
