import { Fragment, useState, type ReactNode } from 'react';
import { ApiError } from '../../hub/contract/errors.ts';
import { CONFLICT_MARKS, merge } from '../../hub/contract/merging.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { ChangedMeanwhile, changedLabels, ChangeNotice, type Texts } from './ChangedMeanwhile.tsx';
import { FormDialog, type FormDialogProps } from './FormDialog.tsx';
import { dropFormDraft, FormDraft } from './FormDraft.tsx';

interface EditDialogProps<Subject, Name extends string> extends Pick<
  FormDialogProps,
  'title' | 'description' | 'onClose'
> {
  /** Names what is edited, for its draft. */
  draft: string;
  /** What is edited, as it now is. */
  latest: Subject;
  /** Each field's label by its name, and whether it has several lines. */
  fields: Record<Name, { label: string; multiline?: true }>;
  valuesOf: (subject: Subject) => Record<NoInfer<Name>, string>;
  /** Is given the fields that were changed, and what they were changed from. */
  save: (changes: Partial<Record<NoInfer<Name>, string>>, base: Subject) => Promise<unknown>;
  children: (values: Record<NoInfer<Name>, string>) => ReactNode;
}

/**
 * Edits something that others can change meanwhile. The hub merges the two where it can. Where it refuses, this shows
 * their change, and can put it into the form beside what was typed.
 */
export function EditDialog<Subject, Name extends string>({
  draft,
  latest,
  fields,
  valuesOf,
  save,
  children,
  ...dialog
}: EditDialogProps<Subject, Name>): ReactNode {
  type Values = Record<Name, string>;
  const names = Object.keys(fields) as Name[];
  // A text box turns every line end into a newline, which alone is no change.
  const shown = (subject: Subject): Values =>
    Object.fromEntries(
      names.map((name) => [name, valuesOf(subject)[name].replace(/\r\n?/g, '\n')]),
    ) as Values;
  const labelled = (values: Values): Texts =>
    Object.fromEntries(names.map((name) => [fields[name].label, values[name]]));

  const [{ base, round }, setForm] = useState({ base: latest, round: 0 });
  const [isRefused, setRefused] = useState(false);
  const [before, after] = [shown(base), shown(latest)];

  async function run(typed: Partial<Texts>): Promise<void> {
    const changed = names.filter((name) => typed[name] !== before[name]);
    const marked = changed.find((name) => hasMark(typed[name]) && !hasMark(before[name]));
    if (marked)
      throw new ExplainedError(
        `“${fields[marked].label}” still has both versions. Keep the lines that you want, and delete the three marks.`,
      );
    if (changed.length > 0)
      await save(
        Object.fromEntries(changed.map((name) => [name, typed[name]])) as Partial<Values>,
        base,
      ).catch((error: unknown) => {
        setRefused(error instanceof ApiError && error.status === 409);
        throw error;
      });
    dropFormDraft(draft);
  }

  /** The fields start again from the latest, and the draft is combined with that. */
  function startFromLatest(): void {
    setForm({ base: latest, round: round + 1 });
    setRefused(false);
  }

  const keeper = (
    <FormDraft
      key={round}
      place={draft}
      combine={(name, edit, now) => {
        const { value, isClean } = merge(edit.before, edit.typed, now);
        return isClean || fields[name as Name].multiline ? value : edit.typed;
      }}
      onClose={dialog.onClose}
    />
  );
  const notice = isRefused && changedLabels(labelled(before), labelled(after)).length > 0 && (
    <ChangedMeanwhile
      before={labelled(before)}
      after={labelled(after)}
      action={['Combine with mine', startFromLatest]}
    >
      Someone changed this while you were editing. Combine their changes with yours, check the result, and
      save again. Where you both changed the same lines, you get both to choose from; a one-line field keeps
      yours.
    </ChangedMeanwhile>
  );
  return (
    <ChangeNotice value={notice}>
      <FormDialog wide action="Save" beside={keeper} run={run} {...dialog}>
        <Fragment key={round}>{children(before)}</Fragment>
      </FormDialog>
    </ChangeNotice>
  );
}

function hasMark(text = ''): boolean {
  return text.split('\n').includes(CONFLICT_MARKS.mine);
}
