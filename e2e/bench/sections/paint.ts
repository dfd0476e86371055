// The app's first paint with nothing cached, against the last release's.
import { authenticate } from '../../../hub/agent/context.ts';
import { ownerClient } from '../../../hub/client/local.ts';
import { newId } from '../../../hub/contract/ids.ts';
import { launchChromium } from '../../browser/chromium.ts';
import { bodyOf } from '../bodies.ts';
import { paint } from '../entry-points.ts';
import { interleave, record } from '../measure.ts';
import { scratchFolder } from '../processes.ts';
import { RELEASED, versions } from '../released.ts';
import { createProject } from '../seats.ts';
import { belfry } from '../servers/belfry.ts';

const THREADS = 12;
const QUESTIONS = 3;

const sides = [];
for (const { name, checkout } of await versions()) {
  const hub = belfry(scratchFolder(), checkout);
  await hub.start();
  const { client } = await authenticate(await hub.find(), { folder: createProject(hub), as: 'writer' });
  for (let n = 0; n < THREADS; n++) {
    const question = n < QUESTIONS && { to: ['human'], ask: true };
    await client.sendMail({ message: newId('msg'), title: `Thread ${n}`, body: bodyOf(n), ...question });
  }
  sides.push({ name, owner: ownerClient(await hub.find()) });
}

await using browser = await launchChromium();
record({
  what: `First paint of an inbox with ${QUESTIONS} questions among ${THREADS} unread threads, with nothing cached`,
  samples: await interleave(sides, 9, ({ owner }) => paint(browser, owner, '', 'main textarea')),
  targets: [{ against: RELEASED, atMost: 0.5 }],
});
