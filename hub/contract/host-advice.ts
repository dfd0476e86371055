const MOST_NAMED = 5;

/** For a member of a private Space, none of whose members is the Owner or a Host. `hosts` are their handles. */
export function whomToInvite(hosts: string[]): string {
  const names = new Intl.ListFormat('en', { type: 'disjunction' }).format(
    hosts.slice(0, MOST_NAMED).map((handle) => `@${handle}`),
  );
  return `This private project has neither, so invite ${names}, who can then read it.`;
}
