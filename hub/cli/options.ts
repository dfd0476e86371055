import { InvalidArgumentError, type Command } from 'commander';

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = /^\s*\d+\s*$/.test(text) ? Number(text) : NaN;
    if (number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/**
 * Makes actions from the functions of a module, which is loaded only if one of them runs. Each is
 * called with its command's arguments, then its options together with the program's.
 */
export function lazily<Module>(
  load: () => Promise<Module>,
): (name: keyof Module) => (this: Command) => Promise<void> {
  return (name) =>
    async function () {
      const run = (await load())[name] as (...given: unknown[]) => Promise<void>;
      await run(...(this.processedArgs as unknown[]), this.optsWithGlobals());
    };
}

/** For an option that may be repeated. */
export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

export function examples(...lines: string[]): string {
  return `\nExamples:\n${lines.map((line) => `  ${line}`).join('\n')}`;
}
