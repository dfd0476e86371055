import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import type { Output } from '../../hub/contract/operations.ts';
import {
  CHANGE_IT,
  describePlace,
  describeSnapshots,
  isFound,
  NOT_FOUND,
} from '../../hub/contract/secret-wording.ts';
import { commands } from '../commands/table.ts';
import { draftFor, editDraft } from '../composer/drafts.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { redactDrafts } from '../ui/draft-stores.ts';
import { Form } from '../ui/Form.tsx';
import { Note } from '../ui/Note.tsx';
import { notify } from '../ui/Notices.tsx';
import { SwitchField } from '../ui/Switch.tsx';
import { TextArea } from '../ui/TextField.tsx';

export interface Redaction {
  /** What was selected. */
  text: string;
  /** The message in focus. */
  message: string | undefined;
}

type Report = Output<'redactEverywhere'>;

interface RedactDialogProps {
  /** The one that is open. */
  thread?: string;
  start?: Redaction;
  onClose: () => void;
}

/** Shows where a text is, then removes it from there. */
export function RedactDialog({ thread, start, onClose }: RedactDialogProps): ReactNode {
  const [text, setText] = useState(start?.text ?? '');
  const [whole, setWhole] = useState(false);
  const [last, setLast] = useState<{ text: string; report: Report }>();
  // Only the very text whose places have been shown is removed.
  const report = !whole && last?.text === text ? last.report : undefined;
  const isPreviewed = report !== undefined && isFound(report);

  const submit = useMutation({
    mutationFn: async (removes: boolean) => {
      if (whole && thread) {
        await hub().redact({ thread, message: start?.message });
        forgetQuotation(thread);
        notify('The message is redacted.');
        return onClose();
      }
      const answer = await hub().redactEverywhere({ text, dry_run: !removes });
      if (answer.removed) redactDrafts(text.trim());
      if (answer.removed) for (const place of answer.places) forgetQuotation(place.thread);
      setLast({ text, report: answer });
    },
  });

  const isRemoving = submit.isPending && submit.variables;
  const findAction = submit.isPending && !isRemoving ? 'Looking…' : 'Find it';
  // It is not the form's own button, so that neither a held key nor a double click goes on from finding to removing.
  const removeButton = isPreviewed && (
    <Button tone="danger" disabled={submit.isPending} onClick={() => submit.mutate(true)}>
      {isRemoving ? 'Removing…' : 'Remove it everywhere'}
    </Button>
  );
  return (
    <Dialog
      title={commands.redact.title}
      description={
        report?.removed
          ? 'It is gone from these places, and from search.'
          : 'See every place that holds it, then remove it from all of them for good.'
      }
      onClose={onClose}
    >
      {report?.removed ? (
        <>
          <Findings report={report} />
          <Button tone="primary" className="justify-self-end" autoFocus onClick={onClose}>
            Done
          </Button>
        </>
      ) : (
        <Form
          action={whole ? 'Redact the message' : findAction}
          submit={{ ...submit, mutate: () => submit.mutate(false) }}
          complete={whole || (text.trim() !== '' && !isPreviewed)}
          beside={removeButton}
        >
          {!whole && (
            <TextArea
              label="The secret"
              placeholder="Paste it, or select it first"
              rows={3}
              spellCheck={false}
              value={text}
              onChange={setText}
            />
          )}
          {start?.message && !report && (
            <SwitchField
              label="The whole message instead"
              hint="All of its text goes. Its files, the thread’s title and copies in other messages stay."
              checked={whole}
              onCheckedChange={setWhole}
            />
          )}
          {report && <Findings report={report} />}
        </Form>
      )}
    </Dialog>
  );
}

/** The message that a draft answers is quoted in it. */
function forgetQuotation(thread: string | null): void {
  if (thread) editDraft(draftFor(thread), { replyTo: null });
}

function Findings({ report }: { report: Report }): ReactNode {
  const rows = [
    ...report.places.map((place) => [describePlace(place), place.channel_name]),
    ...(report.snapshots > 0 ? [[describeSnapshots(report), null]] : []),
  ];
  return (
    <>
      <div role="status" className="grid grid-cols-1 gap-1.5">
        <p className="font-medium">
          {!isFound(report) ? NOT_FOUND : report.removed ? 'Removed from' : 'Found in'}
        </p>
        {isFound(report) && (
          <ul
            tabIndex={0}
            aria-label="Places"
            className="max-h-56 divide-y overflow-y-auto rounded-lg border"
          >
            {rows.map(([what, channel], position) => (
              <li key={position} className="flex items-baseline gap-3 px-3 py-1.5">
                <bdi className="min-w-0 flex-1 wrap-anywhere">{what}</bdi>
                <bdi className="max-w-1/3 truncate text-xs text-muted">{channel}</bdi>
              </li>
            ))}
          </ul>
        )}
      </div>
      <Note caution>
        <p className="font-medium">{CHANGE_IT}</p>
        <ul className="list-disc space-y-1 pl-4">
          {report.out_of_reach.map(({ text }) => (
            <li key={text}>{text}</li>
          ))}
        </ul>
      </Note>
    </>
  );
}
