import type { HeldPrompt } from '../../contract/companion/prompts.ts';
import { SECOND } from '../../contract/limits.ts';
import type { Reporter } from '../observing.ts';
import type { Status } from './status.ts';
import { progressOf, type ToolCall } from './transcript.ts';

const CHECK_EVERY = SECOND / 4;

/** The status follows a hook, or a hook's answer, within some milliseconds. On a busy computer it may take this long. */
const LAG = 2 * SECOND;

interface Dialog {
  call: ToolCall;
  prompt: HeldPrompt;
  askedAt: number;
  /** The `at` of the `waiting` status that showed it. */
  shownAt?: number;
}

export interface Dialogs {
  /** Withdraws the prompt once its dialog has gone. */
  add: (call: ToolCall, prompt: HeldPrompt, askedAt: number) => void;
  /** `inTurn` is false for a dialog that the user opened at an idle window, which blocks nothing. */
  update: (status: Status, inTurn: boolean) => void;
}

/** Keeps the prompts in step with the terminal, where a "Yes" fires no hook. A dialog that no hook told of is shown too. */
export function followDialogs(reporter: Reporter): Dialogs {
  const dialogs = new Set<Dialog>();
  let status: Status | undefined;
  let isBlocked = false;
  let untold: HeldPrompt | undefined;
  let lastClosedAt = 0;
  let timer: NodeJS.Timeout | undefined;

  function hasGone(dialog: Dialog): boolean {
    const age = Date.now() - dialog.askedAt;
    if (status?.status !== 'waiting') return dialog.shownAt !== undefined || age > LAG;
    // An earlier status is that of the last dialog, unless it lasts: then this one is queued behind another.
    if (status.at >= dialog.askedAt || age > LAG) dialog.shownAt ??= status.at;
    if (dialog.shownAt !== undefined && dialog.shownAt !== status.at) return true;
    // The status does not change between queued dialogs.
    return dialogs.size > 1 && progressOf(dialog.call, dialog.askedAt).isDecided;
  }

  function check(): void {
    for (const dialog of dialogs) if (hasGone(dialog)) dialog.prompt.withdraw();

    const isUntold = isBlocked && dialogs.size === 0;
    const waitingSince = status?.at ?? 0;
    const dueAt = lastClosedAt >= waitingSince ? lastClosedAt + LAG : waitingSince + CHECK_EVERY;
    if (!isUntold) {
      untold?.withdraw();
      untold = undefined;
    } else if (Date.now() >= dueAt)
      untold ??= reporter.openPrompt({ kind: 'other', text: status?.waitingFor });

    clearTimeout(timer);
    if (dialogs.size > 0 || (isUntold && !untold)) timer = setTimeout(check, CHECK_EVERY).unref();
  }

  return {
    add(call, prompt, askedAt) {
      const dialog = { call, prompt, askedAt };
      dialogs.add(dialog);
      void prompt.answer.then(() => {
        dialogs.delete(dialog);
        lastClosedAt = Date.now();
        return check();
      });
      check();
    },
    update(latest, inTurn) {
      status = latest;
      isBlocked = inTurn && latest.status === 'waiting';
      check();
    },
  };
}
