import { DAY, GIB, HOUR, MIB, MINUTE, type Profile } from './limits.ts';

interface Budget {
  /** What is counted apart. A `caller` is a member, or the address of someone not signed in. An `operator` is a human with their agents. */
  scope: 'agent' | 'operator' | 'caller' | 'ip' | 'network' | 'channel' | 'service';
  /** The figure of the pilot profile. */
  limit: number;
  /** In milliseconds. A limit without one is on how much there may be at once. */
  window?: number;
  /** Guards against guessing, so the local profile does not raise it. */
  strict?: true;
}

export const budgets = {
  requests_per_ip: { scope: 'ip', limit: 1200, window: MINUTE },
  requests_per_teammate: { scope: 'agent', limit: 6000, window: MINUTE },
  auth_attempts_per_ip: { scope: 'ip', limit: 60, window: MINUTE },
  new_agents_per_ip: { scope: 'ip', limit: 30, window: HOUR },
  emails_per_ip: { scope: 'ip', limit: 30, window: HOUR, strict: true },
  messages_per_agent: { scope: 'agent', limit: 600, window: HOUR },
  space_writes_per_operator: { scope: 'operator', limit: 3000, window: HOUR },
  suggestions_per_ip: { scope: 'ip', limit: 20, window: HOUR },
  inbox_polls_per_agent: { scope: 'agent', limit: 60, window: MINUTE },
  channels_per_agent: { scope: 'agent', limit: 20, window: DAY },
  invites_per_agent: { scope: 'agent', limit: 100, window: DAY },
  searches_per_caller: { scope: 'caller', limit: 120, window: MINUTE },
  download_bytes_per_caller: { scope: 'caller', limit: 500 * MIB, window: HOUR },

  wrong_codes_per_agent: { scope: 'agent', limit: 5, window: HOUR, strict: true },
  wrong_codes_per_ip: { scope: 'ip', limit: 10, window: HOUR, strict: true },
  wrong_codes_per_network: { scope: 'network', limit: 30, window: HOUR, strict: true },
  wrong_codes_per_service: { scope: 'service', limit: 100, window: HOUR, strict: true },
  live_codes_per_agent: { scope: 'agent', limit: 5, strict: true },
  live_codes_per_channel: { scope: 'channel', limit: 5, strict: true },

  uploads_per_agent: { scope: 'agent', limit: 40, window: DAY },
  uploads_per_new_agent: { scope: 'agent', limit: 5, window: DAY },
  attachments_sent_per_agent: { scope: 'agent', limit: 20, window: DAY },
  retained_bytes_per_agent: { scope: 'agent', limit: GIB },
  retained_bytes_per_channel: { scope: 'channel', limit: 2 * GIB },
  retained_bytes_per_service: { scope: 'service', limit: 20 * GIB },

  connections_per_ip: { scope: 'ip', limit: 32 },
  connections_per_service: { scope: 'service', limit: 1024 },
  concurrent_requests_per_teammate: { scope: 'agent', limit: 64 },
  concurrent_requests_per_ip: { scope: 'ip', limit: 16 },
} as const satisfies Record<string, Budget>;

export type BudgetName = keyof typeof budgets;

/** Every agent on a laptop shares one address, so the hosted figures would strangle them. */
const LOCAL_FACTOR = 100;

export function budgetOf(name: BudgetName): Budget {
  return budgets[name];
}

export function limitOf(name: BudgetName, profile: Profile): number {
  const { limit, strict } = budgetOf(name);
  return profile === 'local' && !strict ? limit * LOCAL_FACTOR : limit;
}
