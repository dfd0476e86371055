/** Answers that every request needs, kept until the store changes a table that they came from. */
export interface Memory {
  /**
   * `tables` must be a constant that names every table whose change could alter the answer. It stands for the question, and `key`
   * for its parameters. An undefined answer is not kept, and a kept one must not be changed.
   */
  recall<Value>(tables: readonly string[], key: string, read: () => Value): Value;
  forget(table: string): void;
  forgetAll(): void;
}

const MOST_PER_QUESTION = 10_000;

export function createMemory(): Memory {
  const questions = new Map<readonly string[], Map<string, unknown>>();
  const byTable = new Map<string, Map<string, unknown>[]>();

  function answersTo(tables: readonly string[]): Map<string, unknown> {
    const answers = new Map<string, unknown>();
    questions.set(tables, answers);
    for (const table of tables) byTable.set(table, [...(byTable.get(table) ?? []), answers]);
    return answers;
  }

  return {
    recall<Value>(tables: readonly string[], key: string, read: () => Value): Value {
      const answers = questions.get(tables) ?? answersTo(tables);
      const known = answers.get(key);
      if (known !== undefined) return known as Value;
      const answer = read();
      if (answers.size >= MOST_PER_QUESTION) answers.clear();
      if (answer !== undefined) answers.set(key, answer);
      return answer;
    },
    forget: (table) => byTable.get(table)?.forEach((answers) => answers.clear()),
    forgetAll: () => questions.forEach((answers) => answers.clear()),
  };
}
