const { spawn, spawnSync } = require('node:child_process');
const { existsSync, mkdirSync, mkdtempSync, rmSync, symlinkSync } = require('node:fs');
const { homedir } = require('node:os');
const { delimiter, join } = require('node:path');

const CACHE = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'belfry');
const PREFIX = join(CACHE, 'node-24');
const BIN = process.platform === 'win32' ? PREFIX : join(PREFIX, 'bin');

/**
 * Runs this process again on conda-forge's Node 24, passing on its arguments, signals, stdio and exit code.
 * @returns {void}
 */
exports.relaunch = () => {
  if (!existsSync(PREFIX) && !install()) {
    console.error(
      `belfry: Node ${process.versions.node} is too old. Install Node 24 (or 22.22 and later) from https://nodejs.org, and run this again.`,
    );
    process.exit(1);
  }
  const env = { ...process.env, PATH: `${BIN}${delimiter}${process.env.PATH}` };
  const child = spawn(join(BIN, 'node'), process.argv.slice(1), { stdio: 'inherit', env });
  /** @type {NodeJS.Signals[]} */
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'];
  for (const signal of signals) process.on(signal, () => child.kill(signal));
  child.on('exit', (code, signal) => {
    if (!signal) process.exit(code);
    process.removeAllListeners(signal).kill(process.pid, signal);
  });
};

/**
 * The link appears only once the install is whole, so one that is interrupted, or races another, does no harm.
 * @returns {boolean}
 */
function install() {
  if (spawnSync('micromamba', ['--version']).status !== 0) return false;
  console.error(
    `belfry: Node ${process.versions.node} is too old, so Node 24 is being installed in ${CACHE}.`,
  );
  mkdirSync(CACHE, { recursive: true });
  const folder = mkdtempSync(`${PREFIX}-`);
  const places = ['--root-prefix', join(folder, 'packages'), '--prefix', join(folder, 'node')];
  const create = ['create', '--yes', '--quiet', '--override-channels', '--channel', 'conda-forge', ...places];
  const { status } = spawnSync('micromamba', [...create, 'nodejs=24'], { stdio: ['ignore', 2, 2] });
  if (status === 0 && !existsSync(PREFIX)) symlinkSync(join(folder, 'node'), PREFIX, 'junction');
  else rmSync(folder, { recursive: true });
  return existsSync(PREFIX);
}
