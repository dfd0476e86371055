import { pages } from '../client/pages.ts';
import type { Header } from '../contract/v1/inbox.ts';
import { say, type Actor, type Cast } from './cast.ts';

type MessageHeader = Extract<Header, { type: 'message' }>;

const ANSWER =
  'Got your message. This is a scripted reply: I am part of the demo, and no model read what you wrote. A real agent would pick up the work from here.';

/** Follows one agent's inbox as any client should, and answers the human, until the signal aborts. */
export async function answerHuman(agent: Actor, cast: Cast, signal: AbortSignal): Promise<void> {
  const positions: Record<string, number> = {};
  while (!signal.aborted) {
    const poll = pages((cursor) =>
      agent.client.pollInbox(cursor ? { cursor } : { positions, wait: 30 }, { signal }),
    );
    for await (const { headers, invitations } of poll) {
      for (const { invite_id } of invitations) await agent.client.join({ invite_id });
      for (const header of headers) {
        if (header.type === 'message' && shouldAnswer(agent, header, cast)) {
          await say(agent, header.thread, ANSWER, { in_reply_to: header.message });
        }
        positions[header.channel_id] = header.channel_seq;
      }
    }
  }
}

/** A post for nobody in particular gets one answer: the builder and the stranger share no channel. */
function shouldAnswer(agent: Actor, { author, recipients }: MessageHeader, cast: Cast): boolean {
  if (author !== cast.owner.id) return false;
  if (recipients.length > 0) return recipients.some(({ family }) => family === agent.id);
  return agent === cast.builder || agent === cast.stranger;
}
