import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { afterMove, describeSecretStore } from '../../hub/contract/companion/secret-store-text.ts';
import { INFISICAL_CLOUD, type InfisicalPlace } from '../../hub/contract/companion/secret-store.ts';
import { ApiError } from '../../hub/contract/errors.ts';
import type { Request } from '../../hub/contract/operations.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { ClientFields } from '../ui/ClientFields.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Note } from '../ui/Note.tsx';
import { Section } from '../ui/Section.tsx';
import { SwitchField } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';

/** For the Owner, on the hub's own computer. */
export function SecretStore(): ReactNode {
  const store = useQuery({
    queryKey: [...keys.team, 'secret-store'],
    queryFn: () => hub().getSecretStore(),
  }).data;
  const [target, setTarget] = useState<'infisical' | 'hub' | null>(null);
  const [notes, setNotes] = useState<string[]>([]);
  if (!store) return null;
  const { infisical } = store;
  return (
    <Section
      title="Secret store"
      description={describeSecretStore(store)}
      control={
        <div className="flex gap-2">
          {infisical && (
            <Button tone="quiet" onClick={() => setTarget('hub')}>
              Move to the hub
            </Button>
          )}
          <Button onClick={() => setTarget('infisical')}>{infisical ? 'Edit' : 'Use Infisical…'}</Button>
        </div>
      }
    >
      {notes.map((note) => (
        <Note key={note} caution>
          {note}
        </Note>
      ))}
      {target && (
        <MoveDialog
          toHub={target === 'hub'}
          saved={infisical}
          onMoved={setNotes}
          onClose={() => setTarget(null)}
        />
      )}
    </Section>
  );
}

interface MoveDialogProps {
  toHub: boolean;
  saved: InfisicalPlace | null;
  onMoved: (notes: string[]) => void;
  onClose: () => void;
}

function MoveDialog({ toHub, saved, onMoved, onClose }: MoveDialogProps): ReactNode {
  // Undefined until a secret has proved unreadable.
  const [force, setForce] = useState<boolean>();
  async function move(infisical: Request<'moveSecrets'>['infisical']): Promise<void> {
    try {
      onMoved(afterMove(await hub().moveSecrets({ infisical, force })));
    } catch (error) {
      if (error instanceof ApiError && error.body.reason === 'unreadable') setForce(false);
      throw error;
    }
  }
  return (
    <FormDialog
      title={toHub ? 'Move the secrets back to the hub?' : 'Keep secrets in Infisical'}
      description={
        toHub
          ? 'Each is encrypted here, and then deleted from Infisical.'
          : 'Give the hub a machine identity with Universal Auth that may create, read and delete secrets in one folder. Every connection’s secret moves there.'
      }
      action={saved && !toHub ? 'Save' : 'Move secrets'}
      run={({ url, project_id = '', environment = '', folder, client_id = '', client_secret }) =>
        move(toHub ? null : { url, project_id, environment, folder, client_id, client_secret })
      }
      onClose={onClose}
    >
      {!toHub && (
        <div className="grid gap-4 sm:grid-cols-2">
          <TextField
            name="url"
            label="Address"
            defaultValue={saved?.url ?? INFISICAL_CLOUD}
            spellCheck={false}
            required
          />
          <TextField
            name="project_id"
            label="Project id"
            defaultValue={saved?.project_id}
            spellCheck={false}
            required
          />
          <TextField
            name="environment"
            label="Environment"
            defaultValue={saved?.environment ?? 'prod'}
            required
          />
          <TextField
            name="folder"
            label="Folder"
            defaultValue={saved?.folder ?? '/'}
            spellCheck={false}
            required
          />
          <ClientFields saved={saved} />
        </div>
      )}
      {force !== undefined && (
        <SwitchField
          label="Force the move"
          hint="A connection whose secret cannot be read is disabled until it is entered again."
          checked={force}
          onCheckedChange={setForce}
        />
      )}
    </FormDialog>
  );
}
