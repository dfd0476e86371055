import type { Output } from '../../contract/operations.ts';

type Question = Pick<Output<'listQuestions'>['questions'][number], 'asker' | 'recipients'>;

/** Who waits for whom, by their open questions. */
export interface Waits {
  /** Those who wait for any of these, directly or through others. */
  behind(ids: string[]): Set<string>;
  /** The groups in which each waits, directly or not, for every other. */
  deadlocks(): string[][];
}

export function waitsOf(questions: Question[]): Waits {
  const askers = new Map<string, Set<string>>();
  const askees = new Map<string, Set<string>>();
  for (const { asker, recipients } of questions) {
    for (const recipient of recipients) {
      askers.set(recipient, (askers.get(recipient) ?? new Set()).add(asker));
      askees.set(asker, (askees.get(asker) ?? new Set()).add(recipient));
    }
  }

  return {
    behind: (ids) => reach(askers, ids),
    deadlocks() {
      const groups: string[][] = [];
      for (const id of askees.keys()) {
        if (groups.some((group) => group.includes(id))) continue;
        const behind = reach(askers, [id]);
        const group = [...reach(askees, [id])].filter((other) => behind.has(other));
        if (group.length > 1) groups.push(group.toSorted());
      }
      return groups;
    },
  };
}

/** All that is one step or more from `starts`. */
function reach(steps: Map<string, Set<string>>, starts: string[]): Set<string> {
  const reached = new Set(starts.flatMap((id) => [...(steps.get(id) ?? [])]));
  for (const id of reached) for (const next of steps.get(id) ?? []) reached.add(next);
  return reached;
}
