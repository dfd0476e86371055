import { hash } from 'node:crypto';
import { base32crockford } from '@scure/base';
import { newId } from '../contract/ids.ts';
import type { Request } from '../contract/operations.ts';
import type { Answer } from './answer.ts';
import { withAgentClient, withMailClient, type AgentContext } from './context.ts';
import { upload } from './transfers.ts';
import { describeWakeStatus } from '../contract/companion/wake-status-words.ts';
import { showSent } from './views.ts';

export interface Draft extends Pick<
  Request<'sendMail'>,
  'thread' | 'channel' | 'title' | 'to' | 'body' | 'ask' | 'choices'
> {
  files?: string[];
  /** Sending the same key again posts nothing more. */
  key?: string;
}

/** `post` and `reply`. */
export async function send(context: AgentContext, { files = [], key, ...draft }: Draft): Promise<Answer> {
  const fresh = newId('msg');
  const idFor = (seatId: string): string => (key === undefined ? fresh : messageId(seatId, key));
  const mail = { ...draft, folder: context.who.folder, unless_repeat: context.takesRepeatsAsRetries };
  const sent = await (files.length === 0
    ? withMailClient(context, ({ client, agent_id }) =>
        client.sendMail({ ...mail, message: idFor(agent_id) }),
      )
    : withAgentClient(context, async (agent) => {
        const message = idFor(agent.agent_id);
        const attachments = await upload(context, agent, draft, message, files);
        return agent.client.sendMail({ ...mail, message, attachments });
      }));
  return { value: sent, text: showSent(sent, context.owner && describeWakeStatus) };
}

/** The same for the same seat and key, and shaped as a ULID. */
function messageId(seatId: string, key: string): string {
  return `msg_0${base32crockford.encode(hash('sha256', `${seatId} ${key}`, 'buffer')).slice(0, 25)}`;
}
