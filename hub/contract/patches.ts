/**
 * As many whole files of a patch as fit in `most` characters, in their order, and the paths of the rest. The largest
 * are left out first, so that a lock file hides nothing else.
 */
export function fitPatch(patch: string, most: number): { patch: string; omitted: string[] } {
  const files = patch.split(/(?<=\n)(?=diff --git )/);
  let room = most;
  const tooLarge = new Set(
    files.toSorted((one, other) => one.length - other.length).filter(({ length }) => (room -= length) < 0),
  );
  return {
    patch: files.filter((file) => !tooLarge.has(file)).join(''),
    omitted: [...tooLarge].map((file) =>
      file
        .slice(0, file.indexOf('\n'))
        .replace(/^.* "?b\//, '')
        .replace(/"$/, ''),
    ),
  };
}
