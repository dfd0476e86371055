import { useEffect, useEffectEvent, useState, type RefObject } from 'react';
import { MINUTE } from '../../hub/contract/limits.ts';

export function saveFile(name: string, content: BlobPart): void {
  // A blob URL has the app's origin. With the sender's media type, HTML in it could run as the app.
  const url = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  download(url, name);
  setTimeout(() => URL.revokeObjectURL(url), MINUTE);
}

/** With no name, the server's counts. */
export function download(url: string, name = ''): void {
  Object.assign(document.createElement('a'), { href: url, download: name }).click();
}

/** Opens the system's file picker. */
export function pickFiles(
  options: { accept?: string; multiple?: boolean },
  take: (files: File[]) => void,
): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', ...options });
  input.addEventListener('change', () => take([...(input.files ?? [])]));
  input.click();
}

/** Left alone, the browser would open a file that misses every drop zone in place of the app. */
export function refuseStrayDrops(): void {
  addEventListener('dragover', (event) => {
    if (event.defaultPrevented || !carriesFiles(event)) return;
    event.preventDefault();
    if (event.dataTransfer) event.dataTransfer.dropEffect = 'none';
  });
}

/**
 * Takes the files dropped or pasted in the `data-drop-zone` around an element. Returns whether some
 * are being held over it.
 */
export function useIncomingFiles(
  inside: RefObject<HTMLElement | null>,
  take: (files: File[]) => void,
): boolean {
  const [held, setHeld] = useState(false);
  const receive = useEffectEvent((event: Event, data: DataTransfer | null): void => {
    setHeld(false);
    if (!data?.files.length) return;
    event.preventDefault();
    take([...data.files]);
  });

  useEffect(() => {
    const zone = inside.current?.closest<HTMLElement>('[data-drop-zone]');
    const listening = new AbortController();
    const options = { signal: listening.signal };
    const hold = (event: DragEvent): void => {
      if (!carriesFiles(event)) return;
      event.preventDefault();
      setHeld(true);
    };
    const paste = (event: ClipboardEvent): void => {
      // Spreadsheets and word processors copy text together with a picture of it.
      const isText = ['text/plain', 'text/html'].every((type) => event.clipboardData?.types.includes(type));
      if (!isText) receive(event, event.clipboardData);
    };
    zone?.addEventListener('dragover', hold, options);
    zone?.addEventListener('dragleave', () => setHeld(false), options);
    zone?.addEventListener('drop', (event) => receive(event, event.dataTransfer), options);
    zone?.addEventListener('paste', paste, options);
    return () => listening.abort();
  }, [inside]);
  return held;
}

function carriesFiles({ dataTransfer }: DragEvent): boolean {
  return dataTransfer?.types.includes('Files') ?? false;
}
