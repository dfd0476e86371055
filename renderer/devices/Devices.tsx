import { Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import { describeSwitches, isAtOldAddress, OLD_ADDRESS } from '../../hub/contract/companion/device-text.ts';
import type { Device } from '../../hub/contract/companion/devices.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { hub, signOut } from '../data/session.ts';
import { ConfirmButton } from '../ui/ConfirmDialog.tsx';
import { Note } from '../ui/Note.tsx';
import { dropDrafts } from '../ui/draft-stores.ts';
import { Problem } from '../ui/Problem.tsx';
import { Section } from '../ui/Section.tsx';
import { Time } from '../ui/Time.tsx';
import { Fingerprint } from './Digits.tsx';
import { useDevices } from './queries.ts';

export function Devices(): ReactNode {
  const { data, error } = useDevices();
  const { devices = [], listener = null, problem } = data ?? {};
  return (
    <Section
      title="Phones"
      description="Answer your agents while you are away. A phone that is unused for 30 days must pair again."
      control={<CommandButton command="pairPhone" />}
    >
      {problem && <Note caution>No phone can reach this computer now. {problem}</Note>}
      <ul className="card divide-y empty:hidden">
        {devices.map((device) => (
          <DeviceRow key={device.device_id} device={device} isStranded={isAtOldAddress(device, listener)} />
        ))}
      </ul>
      {listener && devices.length > 0 && (
        <details className="space-y-2 text-muted">
          <summary className="cursor-pointer wrap-anywhere">Phones open {listener.url}/app</summary>
          {listener.fingerprint ? (
            <Fingerprint value={listener.fingerprint} />
          ) : (
            <p>Your proxy has the certificate.</p>
          )}
        </details>
      )}
      <Problem error={error} />
    </Section>
  );
}

function DeviceRow({ device, isStranded }: { device: Device; isStranded: boolean }): ReactNode {
  const { device_id, name, last_used_at } = device;
  return (
    <li className="flex items-center gap-3 py-2 pr-2 pl-3">
      <Smartphone className="text-muted" />
      <div className="min-w-0 flex-1">
        <bdi className="block truncate font-medium">{name}</bdi>
        <p className="text-muted">
          Last used <Time at={last_used_at} as="ago" plain />. {describeSwitches(device)}
        </p>
        {isStranded && <p className="text-caution">{OLD_ADDRESS}</p>}
      </div>
      <ConfirmButton
        quiet
        label="Revoke"
        title={`Revoke “${name}”?`}
        description="It is locked out at once. You can pair it again later."
        action="Revoke phone"
        run={() => hub().revokeDevice({ device_id })}
      />
    </li>
  );
}

/** On the phone itself. */
export function ThisPhone({ device }: { device: Device }): ReactNode {
  return (
    <Section
      title="This phone"
      description={`It is paired as “${device.name}”. ${describeSwitches(device)} Belfry itself is set up on your computer.`}
      control={
        <ConfirmButton
          label="Unpair"
          title="Unpair this phone?"
          description="Its drafts are deleted. To come back in, you need your computer."
          action="Unpair phone"
          run={() => signOut().then(dropDrafts)}
        />
      }
    />
  );
}
