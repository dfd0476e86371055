import { useIsMutating, useMutation } from '@tanstack/react-query';
import { fileSize } from '../../hub/contract/file-size.ts';
import { MAX_ATTACHMENT_BYTES, MAX_ATTACHMENTS } from '../../hub/contract/limits.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { hub } from '../data/session.ts';
import { safeFileName } from '../ui/files.logic.ts';
import { explain } from '../ui/explain.ts';
import { useStore, type Store } from '../ui/store.ts';
import { editDraft, type Draft } from './drafts.ts';

interface Uploads {
  add: (files: File[]) => void;
  busy: boolean;
  /** Names each file that was refused, and why. */
  error: Error | null;
  reset: () => void;
}

/** Files go to the hub at once, so a draft has only their ids to keep. */
export function useUploads(store: Store<Draft>, channelId: string): Uploads {
  const { message } = useStore(store);
  const mutationKey = ['upload', message];
  const { mutate, error, reset } = useMutation({
    mutationKey,
    // One batch after another, so that each counts the files before it.
    scope: { id: message },
    mutationFn: async (files: File[]) => {
      const refusals: string[] = [];
      for (const file of files) {
        await attach(store, channelId, file).catch((refusal: Error) =>
          refusals.push(`${safeFileName(file.name)} was not attached. ${explain(refusal)}`),
        );
      }
      if (refusals.length > 0) throw new ExplainedError(refusals.join('\n'));
    },
  });
  return { add: mutate, busy: useIsMutating({ mutationKey }) > 0, error, reset };
}

async function attach(store: Store<Draft>, channel_id: string, file: File): Promise<void> {
  if (store.get().files.length >= MAX_ATTACHMENTS)
    throw new ExplainedError(`A message takes at most ${MAX_ATTACHMENTS} files.`);
  if (file.size > MAX_ATTACHMENT_BYTES)
    throw new ExplainedError(
      `It is larger than ${fileSize(MAX_ATTACHMENT_BYTES)}, the most that the hub takes.`,
    );

  const bytes = new Uint8Array(await file.arrayBuffer());
  const { attachment_id, name, size } = await hub().uploadAttachment(
    { channel_id, name: file.name },
    { file: { bytes, mediaType: file.type } },
  );
  editDraft(store, { files: [...store.get().files, { attachment_id, name, size }] });
}
