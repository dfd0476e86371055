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

/** Its letters and digits alone, with escapes undone, so that no quoting, wrapping or change of case hides a match. */
function essenceOf(text: string): string {
  const unescape = (_: string, ...groups: (string | undefined)[]): string => {
    const hex = groups.slice(0, 4).find(Boolean);
    return String.fromCharCode(hex ? parseInt(hex, 16) : Number(groups[4] ?? 32));
  };
  return lettersOf(text.replace(ESCAPE, unescape).replace(ESCAPE, unescape));
}

function lettersOf(text: string): string {
  return text.replace(/[^a-z0-9]/gi, '').toLowerCase();
}

function holdsTrace(text: string, spellings: string[]): boolean {
  const marks = spellings.map(lettersOf).filter(({ length }) => length >= 6);
  const runs = new Set(
    marks.flatMap((mark) =>
      Array.from({ length: Math.max(0, mark.length - TELLING + 1) }, (_, at) => mark.slice(at, at + TELLING)),
    ),
  );
  return [...new Set([lettersOf(text), essenceOf(text)])].some((letters) => {
    if (marks.some((mark) => mark.length < TELLING && letters.includes(mark))) return true;
    for (let at = 0; runs.size > 0 && at + TELLING <= letters.length; at++)
      if (runs.has(letters.slice(at, at + TELLING))) return true;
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
