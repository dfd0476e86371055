import {
  Circle,
  CircleArrowRight,
  CircleCheck,
  CircleDashed,
  CircleDot,
  CircleEllipsis,
  CircleX,
  type LucideIcon,
} from 'lucide-react';
import type { TaskRecord, TaskStatus } from '../../hub/contract/v0/tasks.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';

export const STATUSES: Record<TaskStatus, { title: string; icon: LucideIcon }> = {
  proposed: { title: 'Suggested', icon: CircleDashed },
  open: { title: 'Open', icon: Circle },
  assigned: { title: 'Offered', icon: CircleArrowRight },
  claimed: { title: 'Claimed', icon: CircleDot },
  in_review: { title: 'In review', icon: CircleEllipsis },
  done: { title: 'Done', icon: CircleCheck },
  closed: { title: 'Closed', icon: CircleX },
};

/** What a result needs: by its validation policy, or for a repository task. */
export const NEEDS: Record<TaskRecord['validation_policy'] | 'commit', string> = {
  evidence: 'Any evidence',
  merged: 'Proof of a merge',
  production: 'Merged, deployed and verified',
  commit: 'A push from another computer',
};

export const OUTCOMES: Record<NonNullable<TaskRecord['closure']>['outcome'], string> = {
  abandoned: 'Abandoned',
  invalid: 'Invalid',
  completed_elsewhere: 'Completed elsewhere',
  duplicate: 'Duplicate',
  superseded: 'Superseded',
};

/** "12, #14 15" is three tasks. */
export function numbersIn(text: string, label: string): number[] {
  const words = text.match(/[^\s,;#]+/g) ?? [];
  const stray = words.find((word) => !/^\d+$/.test(word));
  if (stray) throw new ExplainedError(`${label} takes task numbers, and “${stray}” is not one.`);
  return words.map(Number);
}
