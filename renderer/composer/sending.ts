import { ApiError } from '../../hub/contract/errors.ts';
import { newId } from '../../hub/contract/ids.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import type { Store } from '../ui/store.ts';
import { blankDraft, editDraft, type Draft } from './drafts.ts';

/** The fields that a reply and a new thread share. */
export interface Post {
  message: string;
  body: string;
  to: string[];
  attachments: string[];
}

/** The draft is cleared only once the hub has it. */
export async function sendDraft(
  store: Store<Draft>,
  to: string[],
  post: (fields: Post) => Promise<unknown>,
): Promise<void> {
  const { message, body, files } = store.get();
  try {
    await post({ message, body, to, attachments: files.map(({ attachment_id }) => attachment_id) });
    // Another tab may have typed on meanwhile.
    const { body: typed } = store.get();
    store.set({ ...blankDraft(), body: typed.startsWith(body) ? typed.slice(body.length) : typed });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (error.code === 'ATTACHMENT_UNAVAILABLE') {
      const advice =
        'A file here was already sent, or has waited over a day. Leave it out and attach it again.';
      throw new ExplainedError(advice, { cause: error });
    }
    if (error.code !== 'MESSAGE_CHANGED') throw error;
    // An earlier try got through although its reply did not, and the text has been edited since.
    editDraft(store, { message: newId('msg') });
    throw new ExplainedError('Your earlier version did arrive. Send again to post this one as well.', {
      cause: error,
    });
  }
}
