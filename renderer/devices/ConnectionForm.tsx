import { useState, type ReactNode } from 'react';
import type { DeviceConnection } from '../../hub/contract/companion/devices.ts';
import { Form } from '../ui/Form.tsx';
import { Note } from '../ui/Note.tsx';
import { SelectField } from '../ui/Select.tsx';
import { TextField } from '../ui/TextField.tsx';

const WAYS = [
  ['auto', 'Tailscale if it works, or else this network'],
  ['own', 'My own https address'],
  ['tailscale', 'Tailscale'],
  ['network', 'This network, with Belfry’s own certificate'],
] as const;

interface ConnectionFormProps {
  saved: DeviceConnection;
  hasDevices: boolean;
  start: { mutate: (connection: DeviceConnection) => void; isPending: boolean; error: Error | null };
}

export function ConnectionForm({ saved, hasDevices, start }: ConnectionFormProps): ReactNode {
  const [given, setGiven] = useState(saved);
  const { via, url } = given;
  const field = (
    name: 'url' | 'certificate' | 'private_key' | 'host',
    label: string,
    placeholder: string,
  ): ReactNode => (
    <TextField
      name={name}
      label={label}
      placeholder={placeholder}
      value={given[name] ?? ''}
      onChange={(text) => setGiven({ ...given, [name]: text.trimStart() || undefined })}
    />
  );
  // The hub keeps the port for the same address, and works it out for another.
  const submit = { ...start, mutate: () => start.mutate({ ...given, port: undefined }) };
  return (
    <Form action="Show the code" submit={submit} complete={via !== 'own' || url !== undefined}>
      <SelectField
        label="How the phone reaches this computer"
        value={via}
        options={WAYS}
        onChange={(way) => setGiven(way === saved.via ? saved : { via: way })}
      />
      {via === 'network' &&
        field('host', 'This computer’s name on the network, if it has one', 'laptop.local')}
      {via === 'own' && (
        <>
          {field('url', 'Address', 'https://laptop.example.com:7431')}
          {field('certificate', 'Certificate file', '/path/to/fullchain.pem')}
          {field('private_key', 'Key file', '/path/to/key.pem')}
          <p className="text-muted">
            If a proxy has the certificate, leave both files out, and point the proxy at http://127.0.0.1:
            {(url && url === saved.url && saved.port) || 7431}.
          </p>
        </>
      )}
      {hasDevices && <Note caution>If the address changes, the phones that are paired must pair again.</Note>}
    </Form>
  );
}
