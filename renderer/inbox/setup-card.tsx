import { Plug } from 'lucide-react';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { hub } from '../data/session.ts';
import { notify } from '../ui/Notices.tsx';
import type { Wording } from './cards.ts';
import type { NeedOf } from './Inbox.logic.ts';

export function setupCard({ harnesses }: NeedOf<'setup_outdated'>): Wording {
  const names = new Intl.ListFormat('en').format(harnesses.map(({ name }) => name));

  async function update(): Promise<void> {
    const done = await hub().setUp({ apply: true, only: harnesses.map(({ id }) => id) });
    const [problem] = done.harnesses.flatMap(({ problems }) => problems);
    if (problem) throw new ExplainedError(`${problem.file} was left alone: ${problem.reason}.`);
    notify(`Updated. Restart any open windows of ${names}.`);
  }

  return {
    about: Plug,
    title: `Update the set-up of ${names}`,
    detail:
      'Mail works as before. The update lets you see what each agent is doing, and which ones wait at a prompt. It changes only Belfry’s own entries in their settings.',
    action: ['Update', update],
  };
}
