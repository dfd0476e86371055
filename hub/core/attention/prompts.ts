import { blocksSession } from '../../contract/companion/prompts.ts';
import { describePrompt, openPrompts } from '../agents/activity/prompts.ts';
import type { Actor } from '../base/call.ts';
import { firstCards, type NeedOf } from './need.ts';

/** For the Owner alone. */
export function promptCards(actor: Actor): NeedOf<'prompt'>[] {
  return firstCards(
    actor,
    'prompt',
    openPrompts(actor.hub),
    ({ prompt }) => prompt.id,
    ({ seat, prompt }) => ({
      since: prompt.openedAt,
      waiting: blocksSession(prompt.request) ? [seat.id] : [],
      prompt: describePrompt(actor.hub, seat, prompt),
    }),
  );
}
