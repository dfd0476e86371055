import { once } from 'node:events';
import { join } from 'node:path';
import type { Remainder } from '../../../contract/companion/secrets.ts';
import { ExplainedError } from '../../../contract/reasons.ts';
import type { MemberCall } from '../../base/call.ts';
import type { Hub } from '../../base/hub.ts';
import { findReadable } from '../../channels/access.ts';
import { isInStream, type Secret } from '../../messages/redaction/secret.ts';
import { openRepository } from '../../work/repository/folder.ts';
import { startGit } from '../../work/repository/git.ts';
import { isInFiles } from './snapshots.ts';

/** What a search of the hub came across, and cannot clean. */
export interface Traces {
  /** The channels that held the secret. */
  channels: Set<string>;
  /** What holds it, of the things that cannot be rewritten. */
  fixed: Set<string>;
  /** The files that are not text. */
  unreadFiles: number;
}

const ALWAYS: Remainder[] = [
  { kind: 'backups', text: 'Backup files and exports that you saved earlier are not changed.' },
  {
    kind: 'readers',
    text: 'People and agents that read it still know it, and it may be in their transcripts, files and git history.',
  },
];

/** Where the secret remains, or may. */
export async function findRemainders(call: MemberCall, secret: Secret, traces: Traces): Promise<Remainder[]> {
  const { hub } = call;
  const nameOf = (channelId: string): string => {
    const name = findReadable(call, channelId)?.channel.name;
    return name === undefined ? 'a channel that you cannot read' : `“${secret.hideIn(name)}”`;
  };
  const remainders: Remainder[] = [];

  for (const { channel_id, server } of hub.store.all<{ channel_id: string; server: string }>(
    'SELECT channel_id, server FROM links',
  )) {
    if (traces.channels.has(channel_id))
      remainders.push({
        kind: 'linked_server',
        text: `${server} has a copy of ${nameOf(channel_id)}. If it is another Belfry hub, what was written here is redacted there too, once it can be reached. Anything else stays there.`,
      });
  }

  for (const channelId of hub.store.values<string>(
    'SELECT channel_id FROM repositories UNION SELECT channel_id FROM candidates WHERE sha IS NOT NULL',
  )) {
    const verdict = await isInRepository(hub, channelId, secret).catch(() => undefined);
    if (verdict === false) continue;
    const history = `The git history of ${nameOf(channelId)}`;
    remainders.push({
      kind: 'repository',
      text: verdict
        ? `${history} holds it, here, in snapshots and in every clone. Belfry does not rewrite commits.`
        : `${history} could not be searched, because git failed or is not installed.`,
    });
  }

  for (const what of traces.fixed)
    remainders.push({ kind: 'setting', text: `It is in ${what}, which redaction does not change.` });
  for (const log of ['hub.log', 'hub.log.1'].map((name) => join(hub.home, name))) {
    if (await isInFiles(secret, [log]))
      remainders.push({ kind: 'log', text: `It is in ${log}. Delete that file.` });
  }
  if (traces.unreadFiles > 0)
    remainders.push({
      kind: 'files',
      text: `Belfry cannot see into pictures and compressed files, and this hub has ${traces.unreadFiles} that may be such. Remove any that shows it.`,
    });
  return [...remainders, ...ALWAYS];
}

/** In any commit or version of a file, whether or not a branch still leads to it. */
async function isInRepository(hub: Hub, channelId: string, secret: Secret): Promise<boolean> {
  const git = startGit(await openRepository(hub, channelId), [
    'cat-file',
    '--batch-all-objects',
    '--batch',
    '--unordered',
  ]);
  git.stderr.resume();
  // Finding it closes the pipe, which ends git.
  const [found, [code]] = await Promise.all([isInStream(secret, git.stdout), once(git, 'close')]);
  if (!found && code !== 0) throw new ExplainedError('git could not read the repository');
  return found;
}
