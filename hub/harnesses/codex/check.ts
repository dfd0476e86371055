import { reasonOf } from '../../contract/reasons.ts';
import type { InterfaceCheck } from '../following.ts';
import type { Environment } from '../harness.ts';
import { connectDaemon, type Daemon } from './daemon.ts';
import { codexHome } from './home.ts';
import { terminalPort } from './terminal.ts';

const UNKNOWN = 'so its agents’ state is unknown, and their prompts stay in the terminal';

const NO_TERMINALS: InterfaceCheck = {
  status: 'note',
  finding: 'its daemon does not name its windows’ terminals, so one that closes is noticed a minute late',
  mend: 'Update Codex and Belfry.',
};

/** Makes the calls that following makes, but for those that subscribe. */
export async function checkDaemon(env: Environment): Promise<InterfaceCheck> {
  let daemon: Daemon | undefined;
  try {
    daemon = await connectDaemon(codexHome(env));
    const [threadId] = (await daemon.call('thread/loaded/list', {})).data;
    if (threadId) {
      await daemon.call('thread/read', { threadId });
      if ((await terminalPort(daemon, threadId).catch(() => null)) === null) return NO_TERMINALS;
    }
    return { status: 'ok', finding: 'its daemon tells Belfry the state and the prompts of its windows' };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (code === 'ENOENT' || code === 'ECONNREFUSED') {
      const finding =
        'its daemon is not running. Codex starts it with its first window, unless given --no-daemon';
      return { status: 'ok', finding };
    }
    const finding = `Belfry cannot follow its daemon, ${UNKNOWN}. ${reasonOf(error)}`;
    return {
      status: 'problem',
      finding,
      mend: 'Run "codex app-server daemon restart". If that does not help, update Belfry.',
    };
  } finally {
    daemon?.close();
  }
}
