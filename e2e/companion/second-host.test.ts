import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright';
import { expect, onTestFinished, test } from 'vitest';
import { createClient } from '../../hub/client/client.ts';
import type { HubFile } from '../../hub/contract/hub-file.ts';
import { newId } from '../../hub/contract/ids.ts';
import { paths } from '../../hub/paths.ts';
import { findChromium } from '../browser/chromium.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

const [LAPTOP, PHONE] = [`belfry-laptop-${process.pid}`, `belfry-phone-${process.pid}`];
const ip = (line: string) => execFileSync('ip', line.split(' '));

/** Two hosts joined by a cable, neither of them connected to this machine's own network. */
function makeHosts() {
  if (spawnSync('ip', ['netns', 'add', LAPTOP]).status !== 0) return false;
  ip(`netns add ${PHONE}`);
  onTestFinished(() => [LAPTOP, PHONE].forEach((host) => ip(`netns delete ${host}`)));
  ip(`link add eth0 netns ${LAPTOP} type veth peer name eth0 netns ${PHONE}`);
  for (const [index, host] of [LAPTOP, PHONE].entries()) {
    ip(`-n ${host} address add 192.0.2.${index + 1}/24 dev eth0`);
    for (const device of ['lo', 'eth0']) ip(`-n ${host} link set ${device} up`);
  }
  return true;
}

async function ownerOnLaptop(home: string) {
  const env = { PATH: process.env.PATH, HOME: home, BELFRY_HOME: home };
  const hub = spawn('ip', ['netns', 'exec', LAPTOP, process.execPath, paths.cli, 'serve'], { env });
  onTestFinished(async () => {
    if (hub.kill()) await once(hub, 'exit');
  });
  await once(hub.stdout, 'data');
  const { url: origin, token } = JSON.parse(readFileSync(join(home, 'hub.json'), 'utf8')) as HubFile;
  return createClient({
    origin,
    token,
    transport: async ({ method, url, headers, body }) => {
      const options = Object.entries(headers).flatMap(([name, value]) => ['-H', `${name}: ${value}`]);
      const curl = ['curl', '-sS', '-X', method, ...options, '--data-binary', '@-', url.href];
      return {
        status: 200,
        bytes: execFileSync('ip', ['netns', 'exec', LAPTOP, ...curl], { env, input: body ?? '' }),
      };
    },
  });
}

test('a browser on another host opens a link while sharing is on, and reaches nothing while it is off', async ({
  skip,
}) => {
  skip(!makeHosts(), 'This needs Linux, root and iproute2.');
  const home = scratchFolder();
  const owner = await ownerOnLaptop(home);
  const { channel_id } = await owner.createChannel({ name: 'Harbour' });
  await owner.openThread({ channel_id, message: newId('msg'), title: 'Tides', body: 'High at noon.' });

  const onPhone = join(home, 'chromium');
  writeFileSync(onPhone, `#!/bin/sh\nexec ip netns exec ${PHONE} '${findChromium()}' "$@"\n`, {
    mode: 0o700,
  });
  await using browser = await chromium.launch({ executablePath: onPhone });
  const expectClosed = async (port: number) =>
    expect((await browser.newPage()).goto(`http://192.0.2.1:${port}/`)).rejects.toThrow(
      'ERR_CONNECTION_REFUSED',
    );
  await expectClosed(7421);

  expect((await owner.startSharing()).url).toBe('http://192.0.2.1:7421');
  const page = await browser.newPage();
  await page.goto((await owner.createInvite({ channel_id, mode: 'browser' })).url!);
  await page.getByRole('button', { name: 'Open channel' }).click();
  await page.getByRole('link', { name: 'Tides' }).click();
  await page.getByText('High at noon.').waitFor();
  await expectClosed(7411);

  await owner.stopSharing();
  await expectClosed(7421);
});
