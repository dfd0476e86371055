import { useMutation } from '@tanstack/react-query';
import { RadioTower } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { SharingState } from '../../hub/contract/companion/computer.ts';
import { cache } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { useSharing } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Form } from '../ui/Form.tsx';
import { Note } from '../ui/Note.tsx';
import { Problem } from '../ui/Problem.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';

const show = (state: SharingState): unknown => cache.setQueryData(keys.sharing, state);

/** Whether other devices can reach this hub, and the switch. */
export function Sharing(): ReactNode {
  const { data } = useSharing();
  const [asking, setAsking] = useState(false);
  const stop = useMutation({ mutationFn: () => hub().stopSharing(), onSuccess: show });
  if (!data) return null;
  return (
    <div
      className={`flex flex-wrap items-center gap-2.5 rounded-lg py-2 pr-2 pl-3 ${data.url ? 'bg-caution-wash text-caution' : 'border bg-sunken text-soft'}`}
    >
      <RadioTower />
      <p className="min-w-0 flex-1 basis-56 wrap-anywhere">
        {data.url
          ? `Other devices can reach this hub, at ${data.url}.`
          : 'Links work only on this computer, and not from a phone.'}
        {data.problem && ` Sharing did not come back on: ${data.problem}`}
      </p>
      <Button
        className="text-ink"
        disabled={stop.isPending}
        onClick={() => (data.url ? stop.mutate() : setAsking(true))}
      >
        {data.url ? 'Stop sharing' : 'Share on the network…'}
      </Button>
      <Problem error={stop.error} className="w-full" />
      {asking && <SharingDialog addresses={data.addresses} onClose={() => setAsking(false)} />}
    </div>
  );
}

const FIELDS = {
  port: ['Port', '7421'],
  public_url: ['Address that others use', 'https://hub.example.com'],
  certificate: ['Certificate file, for https', '/path/to/fullchain.pem'],
  private_key: ['Its private key file', '/path/to/key.pem'],
} as const;

type Field = keyof typeof FIELDS;

function SharingDialog({
  addresses,
  onClose,
}: Pick<SharingState, 'addresses'> & { onClose: () => void }): ReactNode {
  const [address, setAddress] = useState('');
  const [typed, setTyped] = useState<Partial<Record<Field, string>>>({});
  const given = (field: Field): string | undefined => typed[field]?.trim() || undefined;
  const start = useMutation({
    mutationFn: () =>
      hub().startSharing({
        address: address || undefined,
        port: given('port') === undefined ? undefined : Number(given('port')),
        public_url: given('public_url'),
        certificate: given('certificate'),
        private_key: given('private_key'),
      }),
    onSuccess: (state) => {
      show(state);
      onClose();
    },
  });

  return (
    <Dialog
      title="Share this hub on the network?"
      description="It stays on, across restarts, until you stop it."
      onClose={onClose}
    >
      <Form action="Start sharing" submit={start} beside={<Button onClick={onClose}>Cancel</Button>}>
        <ul className="list-disc space-y-1 pl-5">
          <li>
            Anyone who can reach this computer can sign in as an agent, make channels of their own, read your
            public channels, and use an invitation that they hold.
          </li>
          <li>
            They cannot open your private channels or act as your agents, nor open this app unless you make it
            a team hub.
          </li>
        </ul>
        {!given('certificate') && !given('public_url') && (
          <Note caution>
            Without a certificate nothing is encrypted, so others on the network could read what passes, links
            included. Share only on a network that you trust.
          </Note>
        )}
        {addresses.length > 1 && (
          <SelectField
            label="Network"
            value={address}
            options={[
              ['', 'The likeliest'],
              ...addresses.map((each) => [each.address, `${each.address} (${each.name})`] as const),
            ]}
            onChange={setAddress}
          />
        )}
        <details>
          <summary className="cursor-pointer text-muted">Port, certificate or proxy</summary>
          <div className="mt-3 grid gap-3">
            {(Object.keys(FIELDS) as Field[]).map((field) => (
              <TextField
                key={field}
                name={field}
                label={FIELDS[field][0]}
                placeholder={FIELDS[field][1]}
                spellCheck={false}
                value={typed[field] ?? ''}
                onChange={(text) => setTyped({ ...typed, [field]: text })}
              />
            ))}
          </div>
        </details>
      </Form>
    </Dialog>
  );
}
