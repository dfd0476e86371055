import * as z from 'zod/mini';
import { draftStore } from '../ui/draft-stores.ts';
import type { Store } from '../ui/store.ts';
import { NOTHING_GIVEN, type Given } from './Prompt.logic.ts';

interface PromptDraft {
  reason: string;
  given: Given[];
}

const given = z.object({ chosen: z.array(z.string()), typed: z.string() });
const stored = z.object({ reason: z.string(), given: z.array(z.catch(given, NOTHING_GIVEN)) });

export const NOTHING_TYPED: PromptDraft = { reason: '', given: [] };

/** What has been chosen and typed on a prompt's card. */
export function promptDraft(promptId: string): Store<PromptDraft> {
  return draftStore(`prompt ${promptId}`, {
    read: (value) => stored.safeParse(value).data,
    blank: () => NOTHING_TYPED,
    isBlank: (draft) => draft.reason === '' && !draft.given.some((each) => each?.typed),
  });
}
