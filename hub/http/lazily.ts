/** Functions of a module that is loaded when one of them is first called. */
export function lazily<Module, Name extends keyof Module>(
  load: () => Promise<Module>,
  names: Name[],
): Pick<Module, Name> {
  const entries = names.map((name) => [
    name,
    async (...given: unknown[]) => ((await load())[name] as (...given: unknown[]) => unknown)(...given),
  ]);
  return Object.fromEntries(entries) as Pick<Module, Name>;
}
