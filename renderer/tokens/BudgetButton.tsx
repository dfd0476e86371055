import { useState, type ReactNode } from 'react';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { parseBudget } from '../../hub/contract/token-amounts.ts';
import { may } from '../data/device.ts';
import { Button } from '../ui/Button.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { TextField } from '../ui/TextField.tsx';
import { setBudget } from './queries.ts';

interface BudgetProps {
  project: string;
  budget: number | null;
}

export function BudgetButton(props: BudgetProps): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!may('setTokenBudget')) return null;
  return (
    <>
      <Button tone="quiet" onClick={() => setOpen(true)}>
        {props.budget === null ? 'Set a budget' : 'Change budget'}
      </Button>
      {isOpen && <BudgetDialog {...props} onClose={() => setOpen(false)} />}
    </>
  );
}

function BudgetDialog({ project, budget, onClose }: BudgetProps & { onClose: () => void }): ReactNode {
  const [typed, setTyped] = useState(budget?.toLocaleString('en') ?? '');
  const parsed = parseBudget(typed);
  async function save(): Promise<void> {
    if ('problem' in parsed) throw new ExplainedError(parsed.problem);
    await setBudget(project, parsed.budget);
  }
  return (
    <FormDialog
      title={`Daily token budget for ${project}`}
      description="Once its agents have used this many in a day, Belfry stops waking them until midnight. Input, output and cached tokens all count. A running turn goes on, and you can still prompt an agent yourself."
      action="Save"
      run={save}
      onClose={onClose}
    >
      <TextField
        label="Tokens a day"
        placeholder="Such as 20M or 500k"
        autoFocus
        value={typed}
        onChange={setTyped}
      />
      <p role="status" className="min-h-5 text-muted">
        {'budget' in parsed &&
          (parsed.budget === null
            ? 'No budget.'
            : `${parsed.budget.toLocaleString('en')} tokens a day. Empty the field for no budget.`)}
      </p>
    </FormDialog>
  );
}
