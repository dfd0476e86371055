import type { ProjectRules } from '../../hub/contract/companion/device-access.ts';
import { sql } from '../api/support.ts';
import type { ScratchHub } from '../support/hub.ts';

/** The rules of the one project, with no coding tool connected. Wakes are paused, so that the rules start nothing. */
export async function setRules(hub: ScratchHub, rules: Partial<ProjectRules>): Promise<void> {
  const { auto_start = null, auto_review = null, auto_land = false } = rules;
  await hub.owner.pauseWakes({ paused: true });
  await hub.owner.changeProjectSettings({ project: 'shop', auto_land });
  sql(hub, 'UPDATE project_settings SET auto_start = ?, auto_review = ?', auto_start, auto_review);
}
