import type { ProjectBudget, SpentBudget } from '../../../contract/companion/tokens.ts';
import { timestamp } from '../../base/clock.ts';
import type { Hub, TxHub } from '../../base/hub.ts';
import { announceSeatChange } from '../../channels/changes.ts';
import { projectOfChannel, type Project } from '../projects/tables.ts';
import { dayOf, midnight } from './days.ts';

/** SQL: each project's name with its own channel, and with those of the projects that were joined to it. */
export const PROJECT_CHANNELS =
  '(SELECT name AS project, channel_id FROM projects UNION ALL SELECT project, channel_id FROM joined_spaces)';

function budgetOf(hub: Hub, project: string): number | null {
  return (
    hub.store.cached.value(
      'SELECT budget FROM projects JOIN token_budgets USING (channel_id) WHERE name = ?',
      project,
    ) ?? null
  );
}

function usedToday(hub: Hub, project: string): number {
  const sql = `SELECT total(input + output + cached) FROM usage_totals
               WHERE day = ? AND channel_id IN (SELECT channel_id FROM ${PROJECT_CHANNELS} WHERE project = ?)`;
  return hub.store.value(sql, dayOf(hub.clock()), project) ?? 0;
}

export function describeBudget(hub: Hub, project: string): ProjectBudget {
  return { project, budget: budgetOf(hub, project), used_today: usedToday(hub, project) };
}

/** Set while a project has used all of today's budget. Belfry then begins no turn there by itself. */
export function spentBudget(hub: Hub, project: string): SpentBudget | undefined {
  const budget = budgetOf(hub, project);
  if (budget === null) return undefined;
  const used = usedToday(hub, project);
  return used < budget
    ? undefined
    : { budget, used, resets_at: new Date(midnight(hub.clock(), 1)).toISOString() };
}

function checkWakes(hub: TxHub, project: string): void {
  const sql = `SELECT id FROM seats JOIN seat_sessions USING (id) WHERE project = ? AND presence <> 'retired'`;
  const seats = hub.store.values<string>(sql, project);
  hub.store.afterCommit(() => seats.forEach((id) => hub.wakeListeners.checkWake(id)));
}

/** The first time in a day that a project is past its budget, the time is kept for its card and the watcher is told. */
export function noteIfSpent(hub: TxHub, channelId: string): void {
  const project = projectOfChannel(hub, channelId);
  if (!project || !spentBudget(hub, project)) return;
  const sql = `UPDATE token_budgets SET spent_at = ? WHERE channel_id = ? AND coalesce(spent_at, '') < ?`;
  const today = new Date(midnight(hub.clock(), 0)).toISOString();
  if (hub.store.run(sql, timestamp(hub.clock), channelId, today).changes > 0) checkWakes(hub, project);
}

export function putBudget(hub: TxHub, { name, channel_id }: Project, budget: number | null): void {
  if (budget === null) hub.store.run('DELETE FROM token_budgets WHERE channel_id = ?', channel_id);
  else hub.store.run('INSERT OR REPLACE INTO token_budgets VALUES (?, ?, NULL)', channel_id, budget);
  noteIfSpent(hub, channel_id);
  announceSeatChange(hub);
  checkWakes(hub, name);
}
