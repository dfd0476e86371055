// Keeping a secret out of what a provider answers. Each step takes time in proportion to the answer.

export const REMOVED = '[secret removed]';

/** So much of a secret in a row is taken for an echo of it. It is longer than any provider's common prefix. */
const TELLING = 24;

/** The part of its base64 that is the same whatever stands around it, for each of the three alignments. */
function inBase64(secret: string): string[] {
  return [0, 1, 2].flatMap((shift) => {
    const whole = Buffer.from(' '.repeat(shift) + secret).toString('base64');
    const core = whole.slice(Math.ceil((shift * 4) / 3), Math.floor(((shift + secret.length) * 4) / 3));
    return [core, core.replaceAll('+', '-').replaceAll('/', '_')];
  });
}

function spellingsOf(secret: string): string[] {
  const json = JSON.stringify(secret).slice(1, -1);
  const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
  const all = [
    secret,
    json,
    json.replaceAll('/', '\\/'),
    encodeURIComponent(secret),
    inForm,
    Buffer.from(secret).toString('hex'),
    ...inBase64(secret),
  ];
  return [...new Set(all)].toSorted((one, other) => other.length - one.length);
}

const ESCAPE =
  /%([0-9a-f]{2})|\\u00([0-9a-f]{2})|\\x([0-9a-f]{2})|&#x0*([0-9a-f]{2});|&#0*(\d{2,3});|&(?:amp|lt|gt|quot|apos);|\\[nrt]/gi;

function unescaped(text: string): string {
  return text.replace(ESCAPE, (_, ...groups: (string | undefined)[]) => {
    const hex = groups.slice(0, 4).find(Boolean);
    return String.fromCharCode(hex ? parseInt(hex, 16) : Number(groups[4] ?? 32));
  });
}

/** With nothing but these left, no quoting, wrapping or change of case hides a match. */
function lettersOf(text: string): string {
  return text.replace(/[^a-zA-Z0-9]+/g, '').toLowerCase();
}

function runsOf(texts: string[], length: number): string[] {
  return texts.flatMap((text) =>
    Array.from({ length: text.length - length + 1 }, (_, at) => text.slice(at, at + length)),
  );
}

function holdsTrace(text: string, spellings: string[]): boolean {
  const marks = spellings.map(lettersOf).filter(({ length }) => length >= 6);
  const step = TELLING / 2;
  const [halves, wholes] = [new Set(runsOf(marks, step)), new Set(runsOf(marks, TELLING))];
  return [...new Set([text, unescaped(unescaped(text))])].map(lettersOf).some((letters) => {
    if (marks.some((mark) => mark.length < TELLING && letters.includes(mark))) return true;
    // Any telling run covers one of these stretches whole.
    for (let at = 0; at < letters.length; at += step) {
      if (!halves.has(letters.slice(at, at + step))) continue;
      if (
        runsOf([letters.slice(Math.max(0, at - step), at + TELLING)], TELLING).some((run) => wholes.has(run))
      )
        return true;
    }
    return false;
  });
}

/** The text is null if the secret is still there, in part or in a spelling that cannot be cut out. */
export function scrub(answer: string, secret: string): { text: string | null; redactions: number } {
  const spellings = spellingsOf(secret);
  const pieces = spellings.reduce(
    (parts, spelling) => parts.flatMap((part) => part.split(spelling)),
    [answer],
  );
  const isClean = !holdsTrace(pieces.join(' '), spellings);
  return { text: isClean ? pieces.join(REMOVED) : null, redactions: pieces.length - 1 + Number(!isClean) };
}
