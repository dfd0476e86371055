import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { fileSize } from '../../hub/contract/file-size.ts';
import { MINUTE } from '../../hub/contract/limits.ts';
import type { Attachment } from '../../hub/contract/v1/attachments.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { FileText } from '../markdown/FileText.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { textOf } from '../ui/files.logic.ts';
import { Problem } from '../ui/Problem.tsx';

/** A small file can unpack into a picture that would fill the memory. */
const MOST_PIXELS = 50_000_000;

/** Its height is fixed, so that nothing moves when it comes. A click enlarges it. */
export function Picture({ attachment_id, name, media_type, size }: Attachment): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { data: url, isPending } = useQuery({
    queryKey: keys.fileContent(attachment_id),
    queryFn: async () => toPicture(await hub().downloadAttachment({ attachment_id }), media_type),
    gcTime: MINUTE,
  });
  if (isPending) return <div className="mb-1.5 h-48 w-72 max-w-full rounded-lg border bg-sunken" />;
  if (!url) return null;
  return (
    <>
      <button
        type="button"
        className="mb-1.5 block h-48 max-w-full cursor-zoom-in overflow-hidden rounded-lg border bg-sunken"
        onClick={() => setOpen(true)}
      >
        <img src={url} alt={name} className="h-full min-w-24 object-scale-down" />
      </button>
      {isOpen && (
        <Dialog title={name} description={fileSize(size)} wide="widest" onClose={() => setOpen(false)}>
          <img src={url} alt={name} className="mx-auto rounded-lg border" />
        </Dialog>
      )}
    </>
  );
}

/** A data URL has no origin, so nothing in it can act as the app. Null if it is not a picture that can be shown. */
async function toPicture(bytes: Uint8Array, type: string): Promise<string | null> {
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([bytes.slice()], { type }));
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  const image = Object.assign(new Image(), { src: reader.result });
  await new Promise((resolve) => ['load', 'error'].forEach((end) => image.addEventListener(end, resolve)));
  const pixels = image.naturalWidth * image.naturalHeight;
  return pixels > 0 && pixels <= MOST_PIXELS ? image.src : null;
}

export function TextDialog({ file, onClose }: { file: Attachment; onClose: () => void }): ReactNode {
  const { attachment_id, name, size } = file;
  const { data: text, error } = useQuery({
    queryKey: keys.fileContent(attachment_id),
    queryFn: async () => textOf(await hub().downloadAttachment({ attachment_id })),
    gcTime: 0,
  });
  return (
    <Dialog title={name} description={fileSize(size)} wide="widest" onClose={onClose}>
      <Problem error={error} />
      {text === null && <p className="text-muted">This file is not text. Download it to open it.</p>}
      {text && (
        <div
          role="region"
          aria-label="Its text"
          tabIndex={0}
          ref={takeFocus}
          className="max-h-[62vh] overflow-y-auto rounded-lg border px-4 py-3"
        >
          <FileText name={name} text={text} />
        </div>
      )}
    </Dialog>
  );
}

/** So that the arrow keys scroll it. */
function takeFocus(element: HTMLElement | null): void {
  element?.focus();
}
