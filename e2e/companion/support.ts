import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Client } from '../../hub/client/client.ts';
import { newId } from '../../hub/contract/ids.ts';
import type { Output, Request } from '../../hub/contract/operations.ts';
import type { ScratchHub } from '../support/hub.ts';

export interface Script {
  id: string;
  client: Client;
  send: (mail: Partial<Request<'sendMail'>>) => Promise<Output<'sendMail'>>;
}

/** A script's seat in the project "shop". */
export async function script(hub: ScratchHub, as: string): Promise<Script> {
  const folder = join(hub.home, 'shop');
  mkdirSync(join(folder, '.git'), { recursive: true });
  const { agent_id: id, token } = await hub.owner.takeSeat({ folder, as });
  const client = hub.client(token);
  const send: Script['send'] = (mail) =>
    client.sendMail({
      message: newId('msg'),
      body: 'Well?',
      title: mail.thread ? undefined : 'A matter',
      ...mail,
    });
  return { id, client, send };
}
