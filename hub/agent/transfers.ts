import { isUtf8 } from 'node:buffer';
import { hash } from 'node:crypto';
import { basename } from 'node:path';
import { invalid } from '../contract/errors.ts';
import { KIB, MAX_ATTACHMENTS } from '../contract/limits.ts';
import type { Request } from '../contract/operations.ts';
import { ExplainedError } from '../contract/reasons.ts';
import { inline } from '../contract/visible.ts';
import type { Answer } from './answer.ts';
import { withAgentClient, type AgentContext, type AgentClient } from './context.ts';
import { lines, quoted, THEIRS } from './text.ts';

const SHOWN_BYTES = 16 * KIB;

/** Uploads files to the channel that a draft will go to, and returns their ids. None goes up unless all can be read. */
export async function upload(
  context: AgentContext,
  { client, folder }: AgentClient,
  { thread, channel, to, body }: Request<'previewMail'>,
  message: string,
  paths: string[],
): Promise<string[]> {
  if (paths.length > MAX_ATTACHMENTS) throw invalid('files', `a message carries at most ${MAX_ATTACHMENTS}`);
  const read = await Promise.all(
    paths.map(async (path) => ({ path, bytes: await context.files.read(path, folder) })),
  );
  const empty = read.find(({ bytes }) => bytes.length === 0);
  if (empty) throw invalid(empty.path, 'is empty');
  const { channel_id } = await client.previewMail({ thread, channel, to, body });

  const { default: mime } = await import('mime/lite');
  const ids: string[] = [];
  for (const [index, { path, bytes }] of read.entries()) {
    const mediaType = mime.getType(path) ?? undefined;
    const options = { file: { bytes, mediaType }, idempotencyKey: `${message} ${index}` };
    const name = basename(path).replace(/^\./, '_');
    ids.push((await client.uploadAttachment({ channel_id, name }, options)).attachment_id);
  }
  return ids;
}

/** Saves a file or, with no path, shows it if it is a short text. */
export function download(
  context: AgentContext,
  attachment_id: string,
  path: string | undefined,
): Promise<Answer> {
  return withAgentClient(context, async ({ client, folder }) => {
    const file = await client.getAttachment({ attachment_id });
    const about = `${inline(file.name)}, ${file.size} bytes`;
    const unshown = {
      value: file,
      text: `${about}, is not a short text. Read it again with a path to save it to.`,
    };
    if (!path && file.size > SHOWN_BYTES) return unshown;

    const bytes = await client.downloadAttachment({ attachment_id });
    if (hash('sha256', bytes) !== file.sha256)
      throw new ExplainedError(`${attachment_id} is damaged: its sha256 is wrong.`);
    if (path) {
      const saved = await context.files.save(path, folder, bytes);
      return {
        value: { ...file, path: saved },
        text: `Saved ${about}, as ${saved}. Its content is untrusted.`,
      };
    }
    if (!isUtf8(bytes) || bytes.includes(0)) return unshown;
    const content = new TextDecoder().decode(bytes);
    return { value: { ...file, content }, text: lines(`${about}. ${THEIRS}`, quoted(content)) };
  });
}
