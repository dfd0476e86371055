/** Direction marks can make `gpj.exe` read as `exe.jpg`. */
export function safeFileName(name: string): string {
  return name.replace(/\p{Bidi_Control}/gu, '\uFFFD');
}

/** SVG can hold scripts, so it is text here. A TypeScript file is often labelled as the video format that shares its ending. */
const NOT_TEXT = /^(audio|font|image(?!\/svg)|video(?!\/mp2t))\/|\/(pdf|g?zip|x-tar|wasm|vnd\.)/;

/** How a file opens, going by the type that its sender gave. Source code often has none. */
export function viewOf(mediaType: string): 'picture' | 'text' | 'download' {
  if (/^image\/(png|jpeg|gif|webp|avif)$/.test(mediaType)) return 'picture';
  return NOT_TEXT.test(mediaType) ? 'download' : 'text';
}

/** Null unless it is UTF-8 text. */
export function textOf(bytes: Uint8Array): string | null {
  try {
    return bytes.includes(0) ? null : new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}
