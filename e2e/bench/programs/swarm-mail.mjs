// swarm-mail is a library. Here a request with a body sends it, and `/N` fetches the latest N.
import { pathToFileURL } from 'node:url';
import { serve } from './serve.mjs';

const { getSwarmMailLibSQL } = await import(pathToFileURL(process.argv[2] ?? '').href);
const project = process.cwd();
const mail = await getSwarmMailLibSQL(project);

const { rows } = await (await mail.getDatabase()).query('PRAGMA synchronous');
if (rows[0].synchronous < 2) throw new Error('swarm-mail is not set to sync each commit.');

serve(async (path, body) =>
  JSON.stringify(
    body
      ? await mail.sendMessage(project, 'writer', ['reader'], 'Bench', body, { threadId: 'bench' })
      : await mail.getInbox(project, 'reader', { limit: Number(path.slice(1)) }),
  ),
);
