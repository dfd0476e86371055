import { useMutation } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import type { ProjectRecord } from '../../hub/contract/companion/projects.ts';
import { isUnderWay, startFailedId } from '../../hub/contract/companion/start-terms.ts';
import { LONGEST_PROMPT } from '../../hub/contract/limits.ts';
import { hub } from '../data/session.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { textDraft } from '../ui/draft-stores.ts';
import { Form } from '../ui/Form.tsx';
import { notify, notifyFailure } from '../ui/Notices.tsx';
import { SelectField } from '../ui/Select.tsx';
import { useStore } from '../ui/store.ts';
import { TextArea, TextField } from '../ui/TextField.tsx';
import { CommandOutput } from './CommandOutput.tsx';
import type { StartWish } from './dialogs.ts';
import { NoTools, type Tool } from './NoTools.tsx';
import { useStart } from './queries.ts';
import { StartRow } from './StartRow.tsx';

interface Props {
  wish: StartWish;
  projects: ProjectRecord[];
  tools: Tool[];
  onClose: () => void;
}

export function StartDialog({ wish, projects, tools, onClose }: Props): ReactNode {
  const { task } = wish;
  const [project, setProject] = useState(wish.project ?? projects[0]?.name ?? '');
  const [harness, setHarness] = useState(wish.harness ?? tools[0]?.id ?? '');
  const [model, setModel] = useState(wish.model ?? '');
  // Kept until an agent has been given it, so neither Esc nor a failed start loses it.
  const draft = textDraft(`start ${task?.id ?? ''}`);
  const prompt = useStore(draft);
  const submit = useMutation({
    mutationFn: () =>
      hub().startAgent({ project, harness, task: task?.id, prompt, model: model.trim() || undefined }),
  });
  const start = useStart(submit.data?.id) ?? submit.data;
  const { id, status, handle } = start ?? {};

  useEffect(() => {
    // The failure is on screen, so it needs no card as well.
    if (id && status === 'failed')
      hub()
        .dismissNeed({ id: startFailedId(id) })
        .catch(notifyFailure);
    if (status !== 'running') return;
    draft.set('');
    notify(`@${handle} has started.`);
    onClose();
  }, [id, status, handle, draft, onClose]);

  const branch = projects.find(({ name }) => name === project)?.branch ?? 'the project’s branch';
  return (
    <Dialog
      title={task ? `Start ${task.isReview ? 'a reviewer' : 'an agent'} for #${task.id}` : 'Start an agent'}
      description={`It works in the background with your own login and permissions, in a new worktree of ${branch}.`}
      onClose={onClose}
    >
      {start && isUnderWay(start) ? (
        <>
          <StartRow start={start} />
          <p className="text-muted">You can close this. The agent starts all the same.</p>
        </>
      ) : (
        <Form action="Start" submit={submit} complete={harness !== ''}>
          <NoTools tools={tools} />
          {!task && projects.length > 1 && (
            <SelectField
              label="Project"
              value={project}
              options={projects.map(({ name }) => [name, name])}
              onChange={setProject}
            />
          )}
          <div className="grid grid-cols-2 gap-3">
            <SelectField
              label="Coding tool"
              value={harness}
              options={tools.map((tool) => [tool.id, tool.name])}
              onChange={setHarness}
            />
            <TextField
              label="Model"
              placeholder="Its default"
              spellCheck={false}
              value={model}
              onChange={setModel}
            />
          </div>
          <TextArea
            label={task ? 'Anything to add (optional)' : 'What should it do?'}
            maxLength={LONGEST_PROMPT}
            value={prompt}
            onChange={draft.set}
          />
          {start?.problem && (
            <div role="alert" className="grid grid-cols-1 gap-1.5">
              <p className="font-medium text-danger">{start.harness_name} did not start.</p>
              <CommandOutput text={start.problem} />
            </div>
          )}
        </Form>
      )}
    </Dialog>
  );
}
