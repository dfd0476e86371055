import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { commands } from '../commands/table.ts';
import { draftFor, editDraft } from '../composer/drafts.ts';
import { hub } from '../data/session.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Form } from '../ui/Form.tsx';
import { Note } from '../ui/Note.tsx';
import { notify } from '../ui/Notices.tsx';
import { SwitchField } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';
import { count, inProse } from '../ui/words.ts';

export interface Redaction {
  /** What was selected. */
  text: string;
  /** The message in focus. */
  message: string | undefined;
}

export function RedactDialog({
  thread,
  start,
  onClose,
}: {
  thread: string;
  start: Redaction;
  onClose: () => void;
}): ReactNode {
  const [text, setText] = useState(start.text);
  // A field of one line could not hold such a selection as it stands in the message.
  const [whole, setWhole] = useState(start.message !== undefined && start.text.includes('\n'));
  const redact = useMutation({
    mutationFn: async () => {
      const { messages, title } = await hub().redact(
        whole ? { thread, message: start.message } : { thread, text },
      );
      if (messages === 0 && !title)
        throw new Error('That text is not in this thread. It must match exactly, with any Markdown in it.');
      // The message that a draft answers is quoted in it.
      editDraft(draftFor(thread), { replyTo: null });
      notify(
        `Redacted in ${inProse([...(messages > 0 ? [count(messages, 'message')] : []), ...(title ? ['the title or task'] : [])])}.`,
      );
    },
    onSuccess: onClose,
  });
  return (
    <Dialog
      title={commands.redact.title}
      description="It is removed from this thread, from search and from the hub’s files, for good."
      onClose={onClose}
    >
      <Form action="Redact" submit={redact} complete={whole || text.trim() !== ''}>
        {!whole && (
          <TextField
            label="The secret"
            placeholder="Paste it, or select it first"
            spellCheck={false}
            value={text}
            onChange={(event) => setText(event.target.value)}
          />
        )}
        {start.message && (
          <SwitchField
            label="The whole message"
            hint="All of its text goes. Files are removed one by one."
            checked={whole}
            onCheckedChange={setWhole}
          />
        )}
        <Note caution>
          Agents that have read it still know it, and a copy on a linked server stays. So change the secret
          too.
        </Note>
      </Form>
    </Dialog>
  );
}
