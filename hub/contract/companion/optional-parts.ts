/** What a channel can have beside its threads, tasks and members. Clients keep each out of the way until it is in use. */
export const OPTIONAL_PARTS = ['pins', 'resources', 'repository', 'connections', 'invitations'] as const;
export type OptionalPart = (typeof OPTIONAL_PARTS)[number];

/** Those for which an agent has a tool that does nothing until then. */
export const AGENT_PARTS = ['repository', 'connections'] as const satisfies OptionalPart[];
export type AgentPart = (typeof AGENT_PARTS)[number];
