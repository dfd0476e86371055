import { Unreachable } from '../../hub/client/transport.ts';
import { ApiError } from '../../hub/contract/errors.ts';
import { asSentence, reasonOf } from '../../hub/contract/reasons.ts';
import { complaintsOf, fieldInWords, namesOf, type Complaint } from '../../hub/contract/refusals.ts';
import { inProse } from './words.ts';

/** The labels of a form's fields, by their names. */
export type Labels = ReadonlyMap<string, string>;

/** The one way from an error to the screen. */
export function explain(error: unknown, labels?: Labels): string {
  if (error instanceof Unreachable) return 'The hub did not answer. Try again once it is back.';
  if (!(error instanceof ApiError)) return reasonOf(error, console.error);
  return complaintsOf(error)
    .map((complaint) => inWords(complaint, labels))
    .join('\n');
}

/** The names of the fields that a refusal is about, the likeliest first. */
export function fieldsAtFault(error: unknown): string[] {
  return error instanceof ApiError
    ? complaintsOf(error).flatMap(({ fields }) => fields.flatMap(namesOf))
    : [];
}

/** A problem that starts so has its field as its subject. */
const VERB = /^(must|is|are|has|needs|cannot|does|goes|go|names|may) /;

function inWords({ fields, problem }: Complaint, labels?: Labels): string {
  if (fields.length === 0) return problem;
  const named = fields.map((field) => {
    const label = namesOf(field)
      .map((name) => labels?.get(name))
      .find(Boolean);
    return label ? `“${label}”` : `the ${fieldInWords(field)}`;
  });
  return asSentence(`${inProse(named)}${VERB.test(problem) ? '' : ':'} ${problem}`);
}
