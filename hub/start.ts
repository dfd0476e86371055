import { mkdirSync, statSync } from 'node:fs';
import { createDeviceListener } from './api/devices/listener.ts';
import { holdPort, type HeldPort } from './api/port.ts';
import { listenLocally } from './api/server.ts';
import { createSharing } from './api/sharing.ts';
import type { Services } from './api/site.ts';
import type { SharingSettings } from './contract/companion/computer.ts';
import type { HubFile } from './contract/hub-file.ts';
import type { Profile } from './contract/limits.ts';
import { openHub, type ProcessState } from './core/actions/open-hub.ts';
import type { Clock } from './core/base/clock.ts';
import { newSecret } from './core/base/crypto.ts';
import { createBackups } from './core/base/state/backups.ts';
import { createOwnerSessions } from './core/base/state/owner-sessions.ts';
import { keepIndexed } from './core/search/catching-up.ts';
import { startLeaseClock } from './core/work/tasks/expiry.ts';
import { HARNESS_FACTS } from './harnesses/list.ts';
import { refreshCommand } from './harnesses/setup/command.ts';
import { outdatedHarnesses } from './harnesses/setup/outdated.ts';
import { connectedHarnesses } from './harnesses/setup/record.ts';
import { createLog } from './log.ts';
import { paths, revision } from './paths.ts';
import { startAlerts } from './runtime/alerts/runner.ts';
import { scheduleSnapshots } from './runtime/backup/schedule.ts';
import { createDemoProcess } from './runtime/demo-process.ts';
import { createFederation } from './runtime/federation/federation.ts';
import { startFollowing } from './runtime/following.ts';
import { publishHubFile } from './runtime/hub-file.ts';
import { followTranscripts } from './runtime/transcripts/following.ts';
import { SCRIPTED_TOOL } from './runtime/starting/scripted.ts';
import { startSupervisor } from './runtime/starting/supervisor.ts';
import { startLandings } from './runtime/landing/runner.ts';
import { startWatcher } from './runtime/watcher/watcher.ts';
import { startWebhooks } from './runtime/webhooks.ts';
import { lockFolder } from './store/lock.ts';
import { fillReserve, releaseReserve } from './store/reserve.ts';
import { finishRestore } from './store/snapshots.ts';

/** If another program holds the usual port, the hub moves, and its clients follow by `hub.json`. */
const USUAL_PORTS = [7411, 7412, 7413, 0];

const PROGRAM = { path: paths.cli, changed: statSync(paths.cli).ctimeMs };

export interface StartOptions {
  home: string;
  port?: number;
  profile?: Profile;
  /** Opens the shared listener for this run. */
  shared?: SharingSettings;
  /** Whether a command started it, so that a command may replace it after an upgrade. */
  background?: boolean;
  onFolderDeleted?: () => void;
  demo?: boolean;
  secretKey?: string;
  env?: NodeJS.ProcessEnv;
  clock?: Clock;
  /** How many milliseconds another server may take to answer. */
  patience?: number;
}

export interface RunningHub extends HubFile {
  /** Where other computers could reach it when it started. */
  sharedUrl: string | undefined;
  /** Writes a fault to the hub's log. */
  report: (error: unknown) => void;
  close: () => Promise<void>;
}

/** Throws `FolderInUse` if another hub has the folder. */
export async function startHub(options: StartOptions): Promise<RunningHub> {
  const { home, port } = options;
  mkdirSync(home, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(home);
  const held = await holdPort(port === undefined ? USUAL_PORTS : [port]).catch((error: unknown) => {
    unlock();
    throw error;
  });
  const log = createLog(home);
  const lasting = {
    runToken: newSecret('run_'),
    ownerSessions: createOwnerSessions(home),
    restart,
    report: log,
    backups: createBackups(),
  };
  let serving = serve(options, lasting, held);

  /** The hub keeps its folder and its port throughout, and comes back even if `meanwhile` fails. */
  function restart(meanwhile: () => Promise<unknown>): void {
    serving = serving.then(async ({ close }) => {
      await close();
      await meanwhile().catch(log);
      return serve(options, lasting, held);
    });
    serving.catch(log);
  }

  async function close(): Promise<void> {
    await (await serving.catch(() => undefined))?.close();
    held.release();
    unlock();
  }

  try {
    return { ...(await serving), close };
  } catch (error) {
    await close();
    throw error;
  }
}

/** Puts the parts together. */
async function serve(options: StartOptions, lasting: ProcessState, held: HeldPort): Promise<RunningHub> {
  const { home, profile = 'local', demo = false, env = process.env, clock = Date.now } = options;
  const stops: (() => unknown)[] = [];
  async function close(): Promise<void> {
    for (const stop of stops.splice(0).reverse()) await stop();
  }

  try {
    releaseReserve(home);
    stops.push(() => fillReserve(home));
    finishRestore(home);
    const hub = await openHub({
      ...lasting,
      home,
      clock,
      demo,
      secretKey: options.secretKey,
      revision: revision(),
      env,
      // Work in the background fails once the store has closed under it, and is done again at the next start.
      report: (error) => stops.length > 0 && lasting.report(error),
      harnesses: demo ? [SCRIPTED_TOOL] : HARNESS_FACTS,
      connectedHarnesses: () => (demo ? [SCRIPTED_TOOL.id] : connectedHarnesses(home)),
      outdatedHarnesses: () => outdatedHarnesses(home),
    });
    stops.push(() => hub.store.close(), hub.timekeeper.noteTime, hub.searcher.close);
    try {
      refreshCommand(home);
    } catch (error) {
      hub.report(error);
    }
    keepIndexed(hub);
    stops.push(startFollowing(hub));
    stops.push(followTranscripts(hub));
    stops.push(scheduleSnapshots(hub), startWatcher(hub), startLeaseClock(hub), startWebhooks(hub));

    stops.push(startLandings(hub));

    const federation = createFederation(hub, options.patience);
    const sharing = createSharing(hub, () => services);
    const devices = createDeviceListener(hub, () => services);
    const services: Services = { hub, sharing, devices, federation, demo: createDemoProcess(hub) };
    stops.push(services.demo.stop);
    const local = await listenLocally(services, profile, held);
    stops.push(local.close, sharing.close, devices.close, () => hub.listeners.stop(), federation.stop);
    await sharing.resume(options.shared);
    devices.resume();
    federation.refresh().catch(hub.report);

    const hubFile: HubFile = {
      url: local.url,
      pid: process.pid,
      token: hub.runToken,
      program: options.background ? PROGRAM : undefined,
    };
    stops.push(publishHubFile(home, hubFile, options.onFolderDeleted));
    stops.push(startSupervisor(hub));
    stops.push(startAlerts(hub, local.url));
    fillReserve(home);
    return { ...hubFile, sharedUrl: hub.sharedOrigin, report: lasting.report, close };
  } catch (error) {
    await close();
    throw error;
  }
}
