/** A question's parameters. They are not joined into one text, which would have to be hashed at each call. */
type Keys = readonly (string | number | null)[];

/** Answers that every request needs, kept until the store changes a table that they came from. */
export interface Memory {
  /**
   * `tables` must be a constant that names every table whose change could alter the answer, and stands for the question.
   * An undefined answer is not kept, and a kept one must not be changed.
   */
  recall<Value>(tables: readonly string[], keys: Keys, read: () => Value): Value;
  /** Inside a write: for the one writer of an answer, who knows the new one. */
  remember(tables: readonly string[], keys: Keys, answer: unknown): void;
  forget(table: string): void;
  forgetAll(): void;
}

/** Each key leads one level down. */
interface Branch {
  answer: unknown;
  below: Map<Keys[number], Branch> | undefined;
}

interface Question extends Branch {
  branches: number;
}

const MOST_PER_QUESTION = 10_000;

export function createMemory(): Memory {
  const questions = new Map<readonly string[], Question>();
  const byTable = new Map<string, Question[]>();

  function newQuestion(tables: readonly string[]): Question {
    const question = { answer: undefined, below: undefined, branches: 0 };
    questions.set(tables, question);
    for (const table of tables) byTable.set(table, [...(byTable.get(table) ?? []), question]);
    return question;
  }

  function remember(tables: readonly string[], keys: Keys, answer: unknown): void {
    const question = questions.get(tables) ?? newQuestion(tables);
    if (question.branches >= MOST_PER_QUESTION) clear(question);
    let branch: Branch = question;
    for (const key of keys) {
      const below = (branch.below ??= new Map<Keys[number], Branch>());
      if (!below.has(key)) {
        below.set(key, { answer: undefined, below: undefined });
        question.branches++;
      }
      branch = below.get(key) as Branch;
    }
    branch.answer = answer;
  }

  return {
    recall<Value>(tables: readonly string[], keys: Keys, read: () => Value): Value {
      let branch: Branch | undefined = questions.get(tables);
      for (const key of keys) branch = branch?.below?.get(key);
      if (branch?.answer !== undefined) return branch.answer as Value;
      const answer = read();
      if (answer !== undefined) remember(tables, keys, answer);
      return answer;
    },
    remember,
    forget: (table) => byTable.get(table)?.forEach(clear),
    forgetAll: () => questions.forEach(clear),
  };
}

function clear(question: Question): void {
  question.answer = question.below = undefined;
  question.branches = 0;
}
