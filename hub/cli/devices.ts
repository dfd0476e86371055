import { resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import type { Answer } from '../agent/answer.ts';
import type { Client } from '../client/client.ts';
import {
  CERTIFICATES,
  describeSwitches,
  inGroups,
  isAtOldAddress,
  OLD_ADDRESS,
} from '../contract/companion/device-text.ts';
import type { Device, DeviceConnection } from '../contract/companion/devices.ts';
import { inWords } from '../contract/durations.ts';
import { invalid } from '../contract/errors.ts';
import { EXIT } from '../contract/exit-codes.ts';
import { MINUTE } from '../contract/limits.ts';
import type { Output } from '../contract/operations.ts';
import { visible } from '../contract/visible.ts';
import { asOwner } from './actions.ts';
import { askYesOrNo } from './confirm.ts';
import { examples, subcommands, wholeNumber } from './options.ts';
import { Failure, type Format } from './output.ts';

const POLL_EVERY = 250;

interface PairOptions extends Format, Partial<Omit<DeviceConnection, 'private_key'>> {
  print?: boolean;
  /** A phone shows the digits in two groups, which the shell passes as two words. */
  confirm?: string[];
  prompts?: boolean;
  start?: boolean;
  name?: string;
  privateKey?: string;
}

export function addDeviceCommands(program: Command): void {
  program
    .command('pair')
    .summary('pair a phone, by a QR code')
    .description(
      'Show a QR code that pairs one phone, for five minutes. You confirm the digits that the phone shows.',
    )
    .option('--print', 'only print the link; finish with --confirm')
    .addOption(
      new Option('--confirm <digits...>', 'pair the phone that shows these digits').conflicts('print'),
    )
    .option('--prompts', 'let it answer permission prompts')
    .option('--start', 'let it start agents and land their work')
    .option('--name <name>', 'what to call it')
    .optionsGroup('How the phone reaches this computer, which is remembered:')
    .addOption(
      new Option('--via <way>', 'auto is Tailscale if that works, or else this network').choices([
        'auto',
        'tailscale',
        'network',
      ]),
    )
    .option('--host <name>', 'a name that follows this computer on the network, such as laptop.local')
    .option('--url <url>', 'your own https address: a proxy’s, or one that --certificate is for')
    .option('--certificate <file>', 'a PEM certificate chain')
    .option('--private-key <file>', 'its key')
    .option('--address <ip>', 'the address to listen on')
    .option('--port <n>', 'the port to listen on, 7431 by default', wholeNumber(0, 65_535))
    .addHelpText(
      'after',
      examples('belfry pair', 'belfry pair --print', 'belfry pair --confirm 482913 --prompts'),
    )
    .action(asOwner(pair));

  const command = subcommands(program.command('devices').description('list and revoke paired phones'));
  command('list', 'list them, each with its last use', { isDefault: true }).action(asOwner(list));
  command('revoke <device>', 'lock one out at once, by its name or id').action(asOwner(revoke));
}

function connectionIn(options: PairOptions): DeviceConnection | undefined {
  const { via, host, url, certificate, privateKey, address, port } = options;
  if ([via, host, url, certificate, privateKey, address, port].every((each) => each === undefined))
    return undefined;
  const implied = url || certificate || privateKey ? 'own' : host || address ? 'network' : 'auto';
  const paths = {
    certificate: certificate && resolve(certificate),
    private_key: privateKey && resolve(privateKey),
  };
  return { via: via ?? implied, host, url, address, port, ...paths };
}

async function pair(owner: Client, options: PairOptions): Promise<Answer> {
  if (options.confirm) return confirmByDigits(owner, options.confirm.join('').replaceAll(' ', ''), options);
  if (options.print && (options.prompts || options.start || options.name))
    throw invalid('--prompts, --start, --name', 'go with --confirm, and not with --print');
  if (!options.print && !process.stdin.isTTY) {
    const message =
      'There is no terminal to confirm in. Run "belfry pair --print", and then "belfry pair --confirm DIGITS".';
    throw new Failure('NOT_CONFIRMED', message, EXIT.usage);
  }
  const started = await owner.startPairing({ connection: connectionIn(options) });
  if (options.print) {
    if (!options.json)
      say(
        ...aboutListener(started),
        'Open the link on the phone, and then run "belfry pair --confirm DIGITS".',
      );
    return { value: { ...started, url: started.link }, text: started.link };
  }

  const { pairing_id } = started;
  const interrupted = new AbortController();
  process.once('SIGINT', () => interrupted.abort());
  try {
    const { toString } = await import('qrcode');
    say(await toString(started.link, { type: 'terminal', small: true }), started.link, '');
    say(
      'Scan this with your phone’s camera. It works once, for five minutes.',
      ...aboutListener(started),
      '',
    );
    const { name, digits } = await awaitPhone(owner, pairing_id, interrupted.signal);
    if (
      !(await askYesOrNo(`“${visible(name)}” has opened the link. Does your phone show ${inGroups(digits)}?`))
    )
      throw new Failure('NOT_CONFIRMED', 'Nothing was paired.');
    const answers_prompts =
      options.prompts ?? (await askYesOrNo('May it answer permission prompts, and so let commands run?'));
    const starts_and_lands = options.start ?? (await askYesOrNo('May it start agents and land their work?'));
    return paired(
      await owner.confirmPairing({
        pairing_id,
        digits,
        name: options.name,
        answers_prompts,
        starts_and_lands,
      }),
    );
  } finally {
    await owner.cancelPairing({ pairing_id });
  }
}

/** On stderr, so that stdout holds the result alone. */
function say(...lines: string[]): void {
  process.stderr.write(`${lines.join('\n')}\n`);
}

function aboutListener({ listener }: Output<'startPairing'>): string[] {
  const { certificate, fingerprint, tailscale_problem } = listener;
  return [
    CERTIFICATES[certificate],
    ...(certificate === 'hub' ? [`SHA-256 fingerprint: ${fingerprint}`] : []),
    ...(tailscale_problem ? [`Tailscale is not used. ${tailscale_problem}`] : []),
  ];
}

async function awaitPhone(
  owner: Client,
  pairing_id: string,
  signal: AbortSignal,
): Promise<{ name: string; digits: string }> {
  while (!signal.aborted) {
    const { state, phone } = await owner.getPairing({ pairing_id });
    if (phone) return phone;
    if (state === 'ended')
      throw new Failure(
        'NOT_CONFIRMED',
        'The code has expired, or a newer one has replaced it. Nothing was paired.',
      );
    await sleep(POLL_EVERY);
  }
  throw new Failure('NOT_CONFIRMED', 'Nothing was paired.');
}

async function confirmByDigits(owner: Client, digits: string, options: PairOptions): Promise<Answer> {
  const { pairing_id } = await owner.listDevices();
  if (!pairing_id) throw new Failure('NOT_CONFIRMED', 'No pairing is under way. "belfry pair" begins one.');
  const switches = { answers_prompts: options.prompts ?? false, starts_and_lands: options.start ?? false };
  return paired(await owner.confirmPairing({ pairing_id, digits, name: options.name, ...switches }));
}

function paired(device: Device): Answer {
  return { value: device, text: `Paired ${visible(device.name)}. ${describeSwitches(device)}` };
}

async function list(owner: Client): Promise<Answer> {
  const { devices, listener, problem } = await owner.listDevices();
  const rows = devices.flatMap((device) => {
    const since = Date.now() - Date.parse(device.last_used_at);
    const used = since < 2 * MINUTE ? 'just now' : `${inWords(since)} ago`;
    return [
      `${visible(device.name)}  ${device.device_id}  last used ${used}`,
      `  ${describeSwitches(device)}`,
      ...(isAtOldAddress(device, listener) ? [`  ${OLD_ADDRESS}`] : []),
    ];
  });
  if (rows.length === 0) return { value: devices, text: 'No phone is paired. "belfry pair" pairs one.' };
  if (problem) rows.push('', `No phone can reach this computer now. ${problem}`);
  if (listener) rows.push('', `Phones open ${listener.url}/app`);
  if (listener?.certificate === 'hub') rows.push(`SHA-256 fingerprint: ${listener.fingerprint}`);
  return { value: devices, text: rows.join('\n') };
}

async function revoke(owner: Client, given: string): Promise<Answer> {
  const wanted = given.trim().toLowerCase();
  const { devices } = await owner.listDevices();
  const found = devices.filter(({ device_id, name }) =>
    [device_id, name].some((each) => each.toLowerCase() === wanted),
  );
  const ids = found.map(({ device_id }) => device_id);
  if (ids.length > 1) throw invalid(given, `names several. Give one of their ids: ${ids.join(', ')}`);
  if (!ids[0]) throw invalid(given, 'is not a paired phone. "belfry devices" lists them');
  const value = await owner.revokeDevice({ device_id: ids[0] });
  return { value, text: `Revoked ${visible(value.name)}.` };
}
