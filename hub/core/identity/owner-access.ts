import manifest from '../../../package.json' with { type: 'json' };
import { HANDOVER_PATH } from '../../contract/app-origin.ts';
import { ApiError } from '../../contract/errors.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { Call, MemberCall } from '../base/call.ts';
import { digest, sign } from '../base/crypto.ts';
import { transact, type Hub } from '../base/hub.ts';
import { revokeCredentials } from './credentials.ts';
import { deleteDevice } from './devices/devices.ts';
import { teamOrigin } from './team/settings.ts';

/** The proof covers the origin, so a program on another port cannot pass a challenge on to the real hub. */
export function identifyHub(
  { hub, origin, local, forDevices = false, device }: Call,
  { challenge }: Input<'identifyHub'>,
): Output<'identifyHub'> {
  const proof = challenge === undefined || !local ? null : sign(hub.runToken, `${origin} ${challenge}`);
  // A command has no use for it, and an origin that has been told to anyone is of no use to a later run.
  const app_url = local && challenge === undefined ? appOriginOf(hub, origin) : null;
  return {
    version: manifest.version,
    demo: hub.demo,
    local,
    app_url,
    team_url: teamOrigin(hub) ?? null,
    for_devices: forDevices,
    device: device ?? null,
    proof,
  };
}

export function appOriginOf({ ownerSessions, timekeeper }: Hub, origin: string): string {
  return ownerSessions.appOrigin(origin, timekeeper);
}

/** The code is in the fragment, which browsers keep out of requests and Referer headers. */
export function createSignInLink({ hub, origin }: MemberCall): Output<'createSignInLink'> {
  const { token, expires_at } = hub.ownerSessions.issue('link', hub.timekeeper);
  return { url: `${appOriginOf(hub, origin)}/app#code=${token}`, expires_at };
}

/** Trades the code of a sign-in link for the page at which a browser stores its token for the hub's next run. */
export function nextRunPage(hub: Hub, hubOrigin: string, linkCode: string): string {
  spendLink(hub, linkCode);
  const { origin, code } = hub.ownerSessions.offerNextRun(hubOrigin);
  return `${origin}${HANDOVER_PATH}#code=${code}`;
}

export function startSession({ hub }: Call, { code }: Input<'startSession'>): Output<'startSession'> {
  const { ownerSessions, timekeeper } = hub;
  const forNextRun = ownerSessions.acceptNextRun(code, timekeeper);
  if (!forNextRun) spendLink(hub, code);
  return {
    ...(forNextRun ?? ownerSessions.issue('session', timekeeper)),
    hub_key: sign(hub.secret, 'app pages'),
  };
}

function spendLink({ ownerSessions, timekeeper }: Hub, code: string): void {
  if (!ownerSessions.has('link', code, timekeeper))
    throw new ApiError(
      'UNAUTHENTICATED',
      'This link was used, or has expired. "belfry open" makes a new one.',
    );
  ownerSessions.end(code);
}

export async function endSession({ hub, token = '', device }: MemberCall): Promise<Output<'endSession'>> {
  if (device) await transact(hub, (tx) => deleteDevice(tx, device.device_id));
  else if (hub.ownerSessions.end(token)) hub.ownerSessions.cancelNextRun();
  else await transact(hub, (tx) => revokeCredentials(tx, 'hash', digest(token)));
  return {};
}
