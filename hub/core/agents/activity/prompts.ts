import {
  promptRequest,
  type HeldPrompt,
  type NewPrompt,
  type Prompt,
  type PromptAnswer,
} from '../../../contract/companion/prompts.ts';
import { newId } from '../../../contract/ids.ts';
import { fingerprint } from '../../base/crypto.ts';
import type { Hub } from '../../base/hub.ts';
import type { Activity, OpenPrompt } from '../../base/state/activity.ts';
import { handleOf } from '../../identity/members.ts';
import { getSeat, type Seat } from '../seats/seats.ts';
import type { Session } from '../seats/session.ts';
import { activityOf, changeActivity, givenTime, stateOf } from './state.ts';

interface PromptOptions {
  answerable?: boolean;
  since?: string;
  /** The tool's own name for it. With one, it has the same id whenever it is shown again, so its dismissal lasts. */
  key?: string;
}

/** Shows a prompt to the Owner. The session is `blocked` while it has one. It needs no transaction. */
export function openPrompt(
  hub: Hub,
  session: Session,
  given: NewPrompt,
  { answerable = true, since, key }: PromptOptions,
): HeldPrompt {
  const request = promptRequest.parse(given);
  const { promise: answer, resolve: settle } = Promise.withResolvers<PromptAnswer | null>();
  const answeredBy = answerable && request.kind !== 'other' ? 'owner' : 'terminal';
  const openedAt = givenTime(hub, since);
  const id = key ? `pr_${fingerprint([session.id, session.conversation, key])}` : undefined;
  changeActivity(
    hub,
    session,
    (activity) => addPrompt(activity, { request, openedAt, answeredBy, settle }, id),
    openedAt,
  );
  return { answer, withdraw: () => closePrompt(hub, session, settle) };
}

export function closePrompt(hub: Hub, session: Session, settle: OpenPrompt['settle']): void {
  const isIt = (prompt: OpenPrompt): boolean => prompt.settle === settle;
  if (activityOf(hub, session)?.prompts.some(isIt))
    changeActivity(hub, session, (activity) => removePrompts(activity, isIt));
}

export function addPrompt(activity: Activity, prompt: Omit<OpenPrompt, 'id'>, id = newId('pr')): void {
  activity.prompts.push({ ...prompt, id });
}

export function removePrompts(activity: Activity, isOver: (prompt: OpenPrompt) => boolean): void {
  for (const prompt of activity.prompts.filter(isOver)) prompt.settle(null);
  activity.prompts = activity.prompts.filter((prompt) => !isOver(prompt));
}

/** Those of windows that are still open. */
export function openPrompts(hub: Hub): { seat: Seat; prompt: OpenPrompt }[] {
  return [...hub.activity].flatMap(([id, { prompts }]) => {
    const seat = prompts.length > 0 ? getSeat(hub, id) : undefined;
    return seat && stateOf(hub, seat) !== 'closed' && activityOf(hub, seat)
      ? prompts.map((prompt) => ({ seat, prompt }))
      : [];
  });
}

export function describePrompt(hub: Hub, seat: Seat, prompt: OpenPrompt): Prompt {
  const harness = hub.harnesses.find(({ id }) => id === seat.harness);
  const open = activityOf(hub, seat)?.prompts.length ?? 0;
  return {
    id: prompt.id,
    agent_id: seat.id,
    handle: handleOf(hub, seat.id),
    project: seat.project,
    harness_name: harness?.name ?? seat.harness ?? '',
    folder: seat.folder,
    opened_at: prompt.openedAt,
    answerable: prompt.answeredBy === 'owner',
    queued: open > 1 && harness?.queuesDialogs === true,
    request: prompt.request,
  };
}
