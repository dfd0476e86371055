import { text } from 'node:stream/consumers';
import { setTimeout as pause } from 'node:timers/promises';
import type { Command } from 'commander';
import { ownerClient, reachHub } from '../client/local.ts';
import { SECOND } from '../contract/limits.ts';
import { GUARD_DISMISSED, linkAfterFailure, shellError } from '../contract/shell-failures.ts';
import { createFileLog } from '../log.ts';
import { dataFolder } from '../paths.ts';
import { showInBrowser } from './browser.ts';

/** A hub in the shell's utility process ends a moment after the shell does. */
const HUB_EXIT_TIME = SECOND / 2;

/** Opens a browser when the desktop shell ends without dismissing it. Each other line of input is the view to open. */
export function addCrashGuard(program: Command): void {
  program.command('crash-guard', { hidden: true }).action(async () => {
    const last = (await text(process.stdin)).split('\n').at(-2);
    if (last === GUARD_DISMISSED) return;
    await pause(HUB_EXIT_TIME);
    const home = dataFolder();
    createFileLog(home)(shellError('crashed', 'The desktop app ended without quitting.'));
    const { url } = await ownerClient(await reachHub(home)).createSignInLink();
    await showInBrowser(linkAfterFailure(url, 'crashed', last));
  });
}
