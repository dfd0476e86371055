import { CircleAlert } from 'lucide-react';
import { START_RULES } from '../../hub/contract/companion/start-terms.ts';
import type { StartRecord } from '../../hub/contract/companion/starts.ts';
import { hub } from '../data/session.ts';
import { CommandOutput } from '../starting/CommandOutput.tsx';
import { openDialog } from '../starting/dialogs.ts';
import type { Wording } from './cards.ts';
import type { NeedOf } from './Inbox.logic.ts';

async function tryAgain(
  need: string,
  { project, harness, model, kind, task, automatic, agent_id }: StartRecord,
): Promise<void> {
  if (automatic) await hub().changeProjectSettings({ project, [START_RULES[kind]]: harness });
  else if (agent_id) await hub().resumeAgent({ agent_id });
  else {
    const wish = {
      project,
      harness,
      model,
      task: task ? { id: task, isReview: kind === 'review' } : undefined,
    };
    return openDialog.set({ kind: 'start', wish });
  }
  await hub().dismissNeed({ id: need });
}

export function startCard({ id, start }: NeedOf<'start_failed'>): Wording {
  const { harness_name, handle, project, task, kind, automatic, problem } = start;
  return {
    about: CircleAlert,
    title: handle
      ? `${handle} did not resume`
      : `${harness_name} did not start${task ? ` for #${task}` : ''}`,
    detail: automatic
      ? `${project} starts no more ${kind === 'work' ? 'agents' : 'reviewers'} by itself until you try again.`
      : `It was to work in ${project}.`,
    more: <CommandOutput text={problem ?? ''} className="order-last basis-full" />,
    action: ['Try again', () => tryAgain(id, start)],
  };
}
