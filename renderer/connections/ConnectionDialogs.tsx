import { useState, type ReactNode } from 'react';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { slugOf } from '../../hub/contract/slugs.ts';
import type { Attach, ConnectionRecord } from '../../hub/contract/v0/connections.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import { METHODS } from '../../hub/contract/v0/terms.ts';
import { useIsListed } from '../data/listed.ts';
import { useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { numbersIn } from '../tasks/Tasks.logic.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { SelectField } from '../ui/Select.tsx';
import { SwitchField } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';

export const ATTACHMENTS: Record<
  Attach['type'],
  { title: string; field?: [label: string, example: string] }
> = {
  bearer: { title: 'Bearer token' },
  header: { title: 'Header', field: ['Header’s name', 'X-Api-Key'] },
  query: { title: 'Query parameter', field: ['Parameter’s name', 'api_key'] },
  basic: { title: 'Basic password', field: ['User name', 'If empty, the secret'] },
};

export const MAY_ASK = {
  label: 'Members may ask',
  hint: 'A request that no grant covers waits for an admin of the project.',
};

interface DialogProps {
  space: SpaceRecord;
  onClose: () => void;
}

export function NewConnectionDialog({ space, onClose }: DialogProps): ReactNode {
  const [type, setType] = useState<Attach['type']>('bearer');
  const [may_ask, setMayAsk] = useState(false);
  const { field } = ATTACHMENTS[type];
  return (
    <FormDialog
      title="New connection"
      description="The secret is stored encrypted, is sent only to this origin, and is never shown again."
      action="Add connection"
      run={({ name = '', origin = '', secret = '', carrier = '' }) =>
        hub().v0.createConnection({
          space: space.slug,
          name: slugOf(name),
          origin,
          secret,
          may_ask,
          attach: type === 'bearer' ? { type } : { type, name: carrier },
        })
      }
      onClose={onClose}
    >
      <div className="grid gap-4 sm:grid-cols-[1fr_2fr]">
        <TextField name="name" label="Name" placeholder="github" required />
        <TextField
          name="origin"
          label="Origin"
          placeholder="https://api.github.com"
          spellCheck={false}
          required
        />
      </div>
      <div className="grid gap-4 sm:grid-cols-2">
        <SelectField
          label="Sent as"
          value={type}
          options={Object.entries(ATTACHMENTS).map(([each, { title }]) => [each as Attach['type'], title])}
          onChange={setType}
        />
        {field && (
          <TextField
            name="carrier"
            label={field[0]}
            placeholder={field[1]}
            spellCheck={false}
            required={type !== 'basic'}
          />
        )}
      </div>
      <TextField name="secret" type="password" label="Secret" required />
      <SwitchField {...MAY_ASK} checked={may_ask} onCheckedChange={setMayAsk} />
    </FormDialog>
  );
}

export function GrantDialog({
  space,
  connection,
  onClose,
}: DialogProps & { connection: ConnectionRecord }): ReactNode {
  const members = useV0('listMembers', { space: space.slug, limit: 1000 }).data?.members ?? [];
  const isListed = useIsListed();
  const handles = members
    .filter(({ handle, status, role }) => status === 'active' && role !== 'guest' && isListed(handle))
    .toSorted((one, other) => one.kind.localeCompare(other.kind))
    .map(({ handle }) => handle);
  const [chosen, choose] = useState<string>();
  const member = chosen ?? handles[0] ?? '';
  return (
    <FormDialog
      title={`Grant access to ${connection.name}`}
      description="Requests within a grant go out with no question to you."
      action="Grant"
      run={async ({ path = '', task = '', ...ticked }) => {
        const methods = METHODS.filter((method) => ticked[method]);
        if (methods.length === 0) throw new ExplainedError('Choose at least one method.');
        await hub().v0.createGrant({
          space: space.slug,
          connection: connection.name,
          member,
          methods,
          path,
          task: numbersIn(task, 'The task')[0],
        });
      }}
      onClose={onClose}
    >
      <SelectField
        label="To"
        value={member}
        options={handles.map((handle) => [handle, handle])}
        onChange={choose}
      />
      <fieldset className="flex flex-wrap gap-x-4 gap-y-1">
        <legend className="mb-1.5 font-medium">Methods</legend>
        {METHODS.map((method) => (
          <label key={method} className="flex items-center gap-1.5 font-mono text-xs">
            <input
              type="checkbox"
              name={method}
              defaultChecked={method === 'GET'}
              className="accent-accent"
            />{' '}
            {method}
          </label>
        ))}
      </fieldset>
      <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
        <TextField
          name="path"
          label="Path, and all below it"
          placeholder="/repos/acme/shop"
          spellCheck={false}
          required
        />
        <TextField name="task" label="Only for task" placeholder="Any" />
      </div>
    </FormDialog>
  );
}
