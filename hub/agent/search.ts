import type { Found } from '../contract/companion/search.ts';
import type { Output } from '../contract/operations.ts';
import { inline } from '../contract/visible.ts';
import type { Answer } from './answer.ts';
import { withAgentClient, type AgentContext } from './context.ts';
import { ago, lines, THEIRS } from './text.ts';

const PAGE = 10;

/** The hub has cut the excerpt around the match already. */
const LONGEST_EXCERPT = 500;

export function search(
  context: AgentContext,
  request: { query: string; channel?: string; cursor?: string },
): Promise<Answer> {
  const { query: q, channel, cursor } = request;
  return withAgentClient(context, async ({ client }) => {
    const { channel_id } = channel ? await client.lookUpNames({ channel }) : {};
    const found = await client.find({ q, channel_id, cursor, limit: PAGE });
    const authors = found.results.flatMap((hit) => (hit.type === 'message' ? hit.author : []));
    const { peers } = authors.length > 0 ? await client.listPeers({ only: authors.join() }) : { peers: [] };
    const handles = new Map(peers.map(({ agent_id, handle }) => [agent_id, handle]));
    return { value: found, text: showResults(found, handles) };
  });
}

function showResults(
  { results, without, next_cursor }: Output<'find'>,
  handles: Map<string, string>,
): string {
  const leftOut =
    without.length > 0 && `Left out: whatever has ${without.map((term) => inline(term)).join(' or ')}.`;
  if (results.length === 0) return lines('Nothing found.', leftOut);
  return lines(
    THEIRS,
    ...results.map((hit) => `- ${showHit(hit, handles)}`),
    leftOut,
    next_cursor && `For older ones, search again with cursor ${next_cursor}`,
  );
}

/** Each names what the tool that opens it asks for. */
function showHit(hit: Found, handles: Map<string, string>): string {
  const excerpt = hit.excerpt && `: ${inline(hit.excerpt, LONGEST_EXCERPT)}`;
  switch (hit.type) {
    case 'thread':
      return `${inline(hit.title)} ${hit.thread}`;
    case 'task':
      return `Task ${hit.task} ${inline(hit.title)} (${hit.status}, space ${hit.space})${excerpt}`;
    case 'resource':
      return `Resource ${inline(hit.title)} (space ${hit.space})${excerpt}`;
    case 'message': {
      const author = `@${handles.get(hit.author) ?? hit.author} ${ago(hit.received_at)}`;
      const files = hit.files.map(({ name, attachment_id }) => `, file ${inline(name)} ${attachment_id}`);
      return `${inline(hit.title, 80)} ${hit.thread}, ${author}${files.join('')}${excerpt}`;
    }
  }
}
