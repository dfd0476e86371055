// A model does not always mark a question as one, so the words of its mail count too.

/** What the author shows rather than says: code, and quoted lines. */
const SHOWN = /```[^]*?```|`[^`\n]*`|^>.*/gm;

/** What a model adds to a report out of politeness. */
const COURTESY =
  /\b(?:please )?(?:let me know|tell me) if (?:you (?:need|want|have|would like) any|there(?:['’]s| is| are) any|any)|\banything else(?: I can (?:do|help with)(?: for you)?| you need)?\?|\b(?:nothing|not|no longer|no \w+) (?:\w+ )?(?:needs?|require[sd]?|needed|waiting|blocked)\b/gi;

const REQUESTS = [
  /[?؟](?:[\s*_)"”]|$)|？/,
  /\b(?:please|let me know|(?:tell|send|give) me|up to you|your (?:call|go-ahead)|say the word|reply with)\b/,
  /\b(?:can|could|would|will|do) you\b/,
  /\b(?:should|shall|may) (?:I|we)\b/,
  /\b(?:I|we)(?: still| now| will|['’]ll)? need\b/,
  /\b(?:needs?|requires?|await(?:s|ing)?|wait(?:s|ing)? (?:for|on)|until|once|pending) your?\b/,
  /\byou(?: will|['’]ll)? (?:need|have) to\b/,
  /\b(?:I am|I['’]m) (?:still )?(?:blocked|stuck)\b|\bblocked (?:on|until)\b/,
  /\b(?:cannot|can['’]t|unable to) (?:continue|proceed|go on)\b/,
  /\b(?:decision|approval|input|action|help) (?:is )?(?:needed|required)\b/,
];
const REQUEST = new RegExp(REQUESTS.map(({ source }) => source).join('|'), 'i');

/** SQL over `messages m` and `threads`. A thread's first message often has its question in the title. */
export const OWN_TITLE = `iif(threads.first_message_id = m.id, threads.initial_title, '') AS own_title`;

export type Words = Record<'own_title' | 'body', string>;

/** Whether it has a question mark, or the English of a request. A missed request costs more than a needless card. */
export function readsAsRequest({ own_title, body }: Words): boolean {
  return REQUEST.test(`${own_title}\n${body}`.replace(SHOWN, ' ').replace(COURTESY, ' '));
}
