import * as z from 'zod/mini';
import { newId } from '../../hub/contract/ids.ts';
import { draftStore } from '../ui/draft-stores.ts';
import type { Store } from '../ui/store.ts';

const storedDraft = z.object({
  /** Kept until the hub confirms the post, so that no retry can post twice. */
  message: z.string(),
  title: z.string(),
  body: z.string(),
  replyTo: z.nullable(z.object({ message: z.string(), author: z.string(), excerpt: z.string() })),
  /** Already on the hub, which keeps them for a day. */
  files: z.array(z.object({ attachment_id: z.string(), name: z.string(), size: z.number() })),
});
export type Draft = z.infer<typeof storedDraft>;

export function blankDraft(): Draft {
  return { message: newId('msg'), title: '', body: '', replyTo: null, files: [] };
}

export function isBlank({ title, body, files }: Draft): boolean {
  return !title && !body && files.length === 0;
}

/** The message that is being written in one place. */
export function draftFor(place: string): Store<Draft> {
  return draftStore(place, {
    read: (stored) => storedDraft.safeParse(stored).data,
    blank: blankDraft,
    isBlank,
  });
}

export function editDraft(store: Store<Draft>, edit: Partial<Draft>): void {
  store.set({ ...store.get(), ...edit });
}
