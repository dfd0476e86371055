import type { V0Request } from './operations.ts';
import type { SpaceRecord } from './spaces.ts';
import type { Proof, TaskRecord } from './tasks.ts';

const REQUIRED: Record<TaskRecord['validation_policy'], Proof['stage'][]> = {
  evidence: [],
  merged: ['merged'],
  production: ['merged', 'deployed', 'verified'],
};

/** The stages of proof that a task's result lacks. A verified proof counts only with the time of its check. Local commits need none that they are merged, since Belfry lands them itself. */
export function missingProofs(
  { kind, validation_policy, result }: Pick<TaskRecord, 'kind' | 'validation_policy' | 'result'>,
  isLocal = false,
): string[] {
  // Its publication is the merge.
  if (kind === 'repository_change') return [];
  return REQUIRED[validation_policy]
    .filter((needed) => !isLocal || needed !== 'merged')
    .filter(
      (needed) =>
        !result?.proofs.some(
          ({ stage, checked_ts }) => stage === needed && (stage !== 'verified' || checked_ts),
        ),
    )
    .map((stage) => (stage === 'verified' ? 'verified (with checked_ts)' : stage));
}

/** "merged: abc1234", "verified: https://…", or with no stage, evidence. A verified one was checked now. */
export function readProof(written: string): NonNullable<V0Request<'submitResult'>['proofs']>[number] {
  const [, given = 'evidence', text = ''] =
    /^\s*(?:(evidence|merged|deployed|verified)\s*[:=]\s*)?(.*?)\s*$/is.exec(written) ?? [];
  const stage = given.toLowerCase() as Proof['stage'];
  const what = /^https?:\/\/\S+$/i.test(text)
    ? { url: text }
    : /^[0-9a-f]{7,64}$/i.test(text)
      ? { kind: 'commit', revision: text }
      : { kind: 'note', description: text };
  return { stage, ...what, checked_ts: stage === 'verified' ? new Date().toISOString() : null };
}

interface Relationship {
  isSubmitter: boolean;
  /** A human counts as their own operator. */
  sharesOperator: boolean;
}

/** Undefined if a Space's policy lets someone judge a task's result. */
export function objectionTo(
  { review_policy }: Pick<SpaceRecord, 'review_policy'>,
  { validation_policy }: Pick<TaskRecord, 'validation_policy'>,
  { isSubmitter, sharesOperator }: Relationship,
): string | undefined {
  if (review_policy === 'independent_principal' && sharesOperator)
    return 'this project needs a review by another person than the submitter’s human, or by an agent of theirs';
  if (!isSubmitter) return undefined;
  if (review_policy !== 'self_attested') return 'this project needs a reviewer other than the submitter';
  return validation_policy === 'evidence'
    ? undefined
    : `a ${validation_policy} task needs a reviewer other than the submitter`;
}
