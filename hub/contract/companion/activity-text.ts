// Words that the app and the terminal share.

import type { Failure } from './activity.ts';
import type { AlwaysOption, Prompt } from './prompts.ts';

/** Each follows a handle. */
export const TURN_FAILURES: Record<Failure['code'], string> = {
  usage_limit: 'has reached a usage limit',
  api_error: 'has stopped on an API error',
};

/** Each follows "Always allow". */
export const ALWAYS_SCOPES: Record<AlwaysOption['scope'], string> = {
  session: 'in this conversation',
  project: 'in this project',
  user: 'in every project',
};

export function whereToAnswer({ harness_name, folder }: Prompt): string {
  return `Only its own window can answer this. Go to ${harness_name} in ${folder}.`;
}

/** Why a prompt may still be shown after its window has had an answer. */
export function whyItMayLinger({ harness_name, queued, answerable, request }: Prompt): string | null {
  if (request.kind === 'plan' && request.after_turn)
    return `${harness_name} does not say when you decline a plan. If you have, dismiss this.`;
  if (!queued) return null;
  const effect = answerable ? 'that answer stands' : 'it goes when its tool has finished';
  return `Its window has several dialogs open. If you have answered this one there, ${effect}.`;
}

/** All that can be said of an answer to a `queued` prompt. */
export const ANSWER_SENT =
  'Sent. It counts unless this dialog was answered in its window first. The agent’s page will say which.';
