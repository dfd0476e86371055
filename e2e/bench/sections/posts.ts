// Posts through `/v1`, each addressed to another member.
import { interleave, p50, record } from '../measure.ts';
import { CLIENTS, openSides, post, postsPerSecond } from '../sides.ts';

const sides = await openSides();
record({
  what: `Addressed \`/v1\` posts, from ${CLIENTS} clients`,
  unit: 'a second',
  samples: await interleave(sides, 7, postsPerSecond),
  targets: [
    { against: 'ntfy', atLeast: 3 },
    { against: 'swarm-mail', atLeast: 5 },
  ],
});
record({
  what: 'One post, until it is on disk',
  samples: await interleave(sides, 15, (side) => p50(post(side, 200))),
  targets: [{ against: 'ntfy', atMost: 1 }],
});
