import { MAX_LABEL_CHARACTERS } from './limits.ts';

export const AGENT_ID = /^ag_[\w-]{20,64}$/;

/** In canonical order. */
const SELECTOR_FIELDS = ['family', 'harness', 'job', 'machine', 'model', 'session'] as const;
type WorkerField = Exclude<(typeof SELECTOR_FIELDS)[number], 'family'>;

/** Whom a message is for: an agent, narrowed to those of its workers that have these values. */
export type Selector = { family: string } & Partial<Record<WorkerField, string>>;

/** What a worker says about itself. */
export type WorkerDescription = { family: string } & Partial<Record<WorkerField, string | null>>;

/** A field that either side leaves out matches anything. */
export function matches(selector: Selector, worker: WorkerDescription): boolean {
  return SELECTOR_FIELDS.every((field) => {
    const wanted = selector[field] ?? '*';
    const actual = worker[field] ?? null;
    return wanted === '*' || actual === null || wanted === actual;
  });
}

/** Keys sorted and wildcards dropped, so that equal selectors have equal JSON. */
export function canonical(selector: Selector | string): Selector {
  if (typeof selector === 'string') return { family: selector };
  const result: Selector = { family: selector.family };
  for (const field of SELECTOR_FIELDS) {
    const value = selector[field];
    if (value !== undefined && value !== '*') result[field] = value;
  }
  return result;
}

/** Canonical selectors, each once, in the order they first appear. */
export function distinct(selectors: readonly (Selector | string)[]): Selector[] {
  if (selectors.length === 0) return [];
  return [...new Map(selectors.map(canonical).map((each) => [JSON.stringify(each), each])).values()];
}

/** Why this is not a selector object, or null if it is one. */
function selectorProblem(value: object): string | null {
  for (const [field, text] of Object.entries(value)) {
    if (!SELECTOR_FIELDS.some((known) => known === field)) {
      return `${JSON.stringify(field)} is not one of ${SELECTOR_FIELDS.join(', ')}`;
    }
    if (typeof text !== 'string') return `${field} must be a string`;
    if (text === '' || Array.from(text).length > MAX_LABEL_CHARACTERS) {
      return `${field} must be 1 to ${MAX_LABEL_CHARACTERS} characters`;
    }
    if (!text.isWellFormed() || /\p{Cc}/u.test(text)) return `${field} must be one line of text`;
  }
  const concrete = 'family' in value && typeof value.family === 'string' && AGENT_ID.test(value.family);
  return concrete ? null : 'family must be an agent id (ag_...)';
}

export function isSelector(value: unknown): value is Selector {
  return typeof value === 'object' && value !== null && selectorProblem(value) === null;
}
