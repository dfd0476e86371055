import type { Proof, TaskRecord } from './tasks.ts';

const REQUIRED: Record<TaskRecord['validation_policy'], Proof['stage'][]> = {
  evidence: [],
  merged: ['merged'],
  production: ['merged', 'deployed', 'verified'],
};

/** The stages of proof that a task's result lacks. A verified proof counts only with the time of its check. */
export function missingProofs({
  validation_policy,
  result,
}: Pick<TaskRecord, 'validation_policy' | 'result'>): string[] {
  return REQUIRED[validation_policy]
    .filter(
      (needed) =>
        !result?.proofs.some(
          ({ stage, checked_ts }) => stage === needed && (stage !== 'verified' || checked_ts),
        ),
    )
    .map((stage) => (stage === 'verified' ? 'verified (with checked_ts)' : stage));
}
