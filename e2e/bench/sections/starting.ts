// Starting an agent, up to its first model request, in a repository of a usual size and in one of ten times that.
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { connectDaemon } from '../../../hub/harnesses/codex/daemon.ts';
import { codexHome } from '../../../hub/harnesses/codex/home.ts';
import { interleave, record } from '../measure.ts';
import { createRepository, gitIn, writeFiles } from '../../starting/repository.ts';
import { ownerOf } from '../../harness/support/app.ts';
import { belfry, connectedDesk } from '../../harness/support/belfry.ts';

/** Lets the first turn end. */
const TURN = 500;
/** Lets a tool get its next process ready. */
const SETTLE = 1500;

const desk = await connectedDesk();
createRepository(desk.project);

function growTo(size: number): void {
  const files = Array.from({ length: size }, (_, n) => [
    `src/${n % 200}/${n}.ts`,
    `export const n = ${n};\n`.repeat(20),
  ]);
  writeFiles(desk.project, Object.fromEntries(files) as Record<string, string>);
  gitIn(desk.project, 'add', '.');
  gitIn(desk.project, '-c', 'gc.autoDetach=false', 'commit', '--quiet', '--message', 'Add the source');
}

await belfry(desk, 'project');
await desk.run('codex', 'app-server', 'daemon', 'start');
const owner = await ownerOf(desk);

/** Resolves to the function that stops the agent and deletes its files. */
type Starting = (prompt: string) => Promise<() => Promise<unknown>>;

const NAMES = { claude: 'Claude Code', codex: 'Codex' };

const BY_HAND: Record<keyof typeof NAMES, (folder: string, prompt: string) => ReturnType<Starting>> = {
  async claude(folder, prompt) {
    const said = await desk.run('env', '-C', folder, 'claude', '--bg', prompt);
    return () => desk.run('claude', 'stop', /claude stop (\w+)/.exec(said)?.[1] ?? '');
  },
  async codex(cwd, text) {
    const daemon = await connectDaemon(codexHome(desk.env));
    const threadId = (await daemon.call('thread/start', { cwd })).thread.id;
    await daemon.call('turn/start', { threadId, input: [{ type: 'text', text }] });
    return () => daemon.call('thread/archive', { threadId }).finally(daemon.close);
  },
};

let starts = 0;

async function time(start: Starting): Promise<number> {
  const prompt = `Start number ${++starts} now`;
  const began = performance.now();
  const [{ at }, stop] = await Promise.all([
    desk.model.next(({ news }) => news.includes(prompt)),
    start(prompt),
  ]);
  await setTimeout(TURN);
  await stop();
  await setTimeout(SETTLE);
  return at - began;
}

async function compare(harness: keyof typeof NAMES, size: number): Promise<void> {
  const byHand: Starting = async (prompt) => {
    const folder = join(desk.home, `worktree-${starts}`);
    await desk.run('git', 'worktree', 'add', '--quiet', folder);
    const stop = await BY_HAND[harness](folder, prompt);
    return () => stop().then(() => rm(folder, { recursive: true }));
  };
  const byBelfry: Starting = async (prompt) => {
    const { id } = await owner.startAgent({ project: 'shop', harness, prompt });
    return () =>
      owner.stopAgent({ start: String(id) }).then(({ folder }) => rm(folder ?? '', { recursive: true }));
  };
  const sides = [
    { name: 'Belfry', start: byBelfry },
    { name: 'by hand', start: byHand },
  ];
  record({
    what: `${NAMES[harness]}, in a repository of ${size.toLocaleString('en')} files`,
    samples: await interleave(sides, 3, ({ start }) => time(start)),
    targets: [{ against: 'by hand', atMost: 1.2 }],
  });
}

for (const size of [2000, 20_000]) {
  growTo(size);
  await compare('claude', size);
  await compare('codex', size);
}
