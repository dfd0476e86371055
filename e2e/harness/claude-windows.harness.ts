import { expect, test } from 'vitest';
import { connectedDesk, exchange, seatOf, use, wakesOf } from './support/belfry.ts';
import type { Desk } from './support/desk.ts';
import { openClaude, type ClaudeOptions, type Window } from './support/windows.ts';

const FIRST = 'shop-claude';
const SECOND = 'shop-claude-2';

/** Opens a window, and waits until it has taken this seat. */
async function openAs(desk: Desk, handle: string, options?: ClaudeOptions): Promise<Window> {
  const window = await openClaude(desk, handle, options);
  await expect
    .poll(() => seatOf(desk, handle))
    .toMatchObject({ presence: 'open', outlook: { code: 'wakes' } });
  return window;
}

/** An undocumented switch of the pinned release, which turns its messaging off. */
const NO_SOCKET = { CLAUDE_CODE_HARBOR_KITE: '0' };

test.each([
  { adapter: 'socket', env: undefined },
  { adapter: 'hook', env: NO_SOCKET },
])(
  'two windows in one repository wake each other by $adapter, across /clear and a resume',
  async ({ adapter, env }) => {
    const desk = await connectedDesk();
    const first = await openAs(desk, FIRST, { env });
    const id = crypto.randomUUID();
    let second = await openAs(desk, SECOND, { env, args: ['--session-id', id] });
    expect(await seatOf(desk, SECOND)).toMatchObject({ adapter });

    await exchange(desk, first, second, SECOND, 'one');
    await exchange(desk, second, first, FIRST, 'two');

    await first.type('/clear');
    await first.shows(/^(?![^]*Finished)/);
    await exchange(desk, second, first, FIRST, 'cleared');
    expect(await use(first, 'whoami')).toMatch(/@shop-claude(?!-)/);
    expect([wakesOf(desk, first), wakesOf(desk, second)]).toEqual([3, 3]);

    // With both seats free, only the conversation's id can lead back to the second.
    await first.close();
    await second.quit();
    for (const handle of [FIRST, SECOND]) {
      await expect.poll(() => seatOf(desk, handle)).toMatchObject({ presence: 'closed' });
    }
    second = await openAs(desk, SECOND, { env, args: ['--resume', id] });
    await exchange(desk, await openAs(desk, FIRST, { env }), second, SECOND, 'resumed');
    await second.close();
  },
);
