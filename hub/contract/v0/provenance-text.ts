import type { TaskRecord } from './tasks.ts';

/** How a task came to be done. A review is independent if the reviewer answers to another human than the submitter. */
export const PROVENANCES: Record<NonNullable<TaskRecord['completion']>['provenance'], string> = {
  independent_review: 'Independent review',
  same_operator_review: 'Reviewed',
  self_attested: 'Not reviewed',
  administrative_override: 'Accepted by override',
};
