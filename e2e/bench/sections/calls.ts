// One GET through a connection, from the ticket to the answer, against the same GET made directly.
import { equal } from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { newSecret } from '../../../hub/core/base/crypto.ts';
import { bodyOf } from '../bodies.ts';
import { connectMcp, runCommand, useTool } from '../entry-points.ts';
import { interleave, record, timed } from '../measure.ts';
import { openProject, space } from '../projects.ts';

const bodies = { '1 KiB': 2, '1 MiB': 1900 };
const texts = Object.values(bodies).map((count) =>
  JSON.stringify(Array.from({ length: count }, (_, n) => bodyOf(n))),
);
await using provider = createServer(({ url = '' }, response) =>
  response.end(texts[Number(url.slice(1))]),
).listen(0, '127.0.0.1');
await once(provider, 'listening');
const origin = `http://127.0.0.1:${(provider.address() as AddressInfo).port}`;

const { home, owner, agent } = await openProject(10, 1);
const connection = 'api';
await owner.v0.createConnection({ space, name: connection, origin, secret: newSecret('sk-') });
await owner.v0.createGrant({ space, connection, member: 'worker', methods: ['GET'], path: '/' });
await using mcp = await connectMcp(home, 'worker');

for (const [index, size] of Object.keys(bodies).entries()) {
  const path = `/${index}`;
  const ways: Record<string, () => Promise<unknown>> = {
    Directly: async () => (await fetch(origin + path)).text(),
    async HTTP() {
      const { id: ticket } = await agent.v0.requestTicket({ space, connection, path });
      equal((await agent.v0.executeTicket({ space, ticket })).body, texts[index]);
    },
    MCP: () => useTool(mcp, 'call', { connection, path }),
    '`belfry call`': () => runCommand(home, ['call', connection, path], 'worker'),
  };
  const samples = await interleave(
    Object.entries(ways).map(([name, way]) => ({ name, way })),
    15,
    ({ way }) => timed(way),
  );
  record({ what: `A call that answers ${size}`, samples });
}
