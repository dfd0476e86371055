import { createClient, type Client } from '../client/client.ts';
import { clientForKey, newSecretKey } from '../client/keys.ts';
import { newId } from '../contract/ids.ts';
import type { Request } from '../contract/operations.ts';
import type { Message } from '../contract/v1/threads.ts';

export interface Actor {
  id: string;
  client: Client;
}

export interface Cast {
  owner: Actor;
  builder: Actor;
  reviewer: Actor;
  tester: Actor;
  /** Signed in, but left for the person to adopt. */
  stranger: Actor;
}

type Extras = Pick<Request<'reply'>, 'to' | 'in_reply_to' | 'supersedes' | 'attachments'>;

export async function gatherCast({ url, token }: { url: string; token: string }): Promise<Cast> {
  const { origin } = new URL(url);
  const signIn = (name: string): Promise<Actor> =>
    actor(clientForKey({ origin }, newSecretKey(), { name, harness: 'scripted' }));
  const cast = {
    owner: await actor(createClient({ origin, token })),
    builder: await signIn('shop-builder'),
    reviewer: await signIn('shop-reviewer'),
    tester: await signIn('shop-tester'),
    stranger: await signIn('deps-updater'),
  };
  for (const { id } of [cast.builder, cast.reviewer, cast.tester]) {
    await cast.owner.client.changeProfile({ agent_id: id, mine: true });
  }
  return cast;
}

/** Returns the new channel's id. */
export async function openChannel(admin: Actor, name: string, members: Actor[]): Promise<string> {
  const { channel_id } = await admin.client.createChannel({ name });
  for (const member of members) {
    const { invite_id } = await admin.client.createInvite({
      channel_id,
      agent_id: member.id,
      role: 'member',
    });
    await member.client.join({ invite_id });
  }
  return channel_id;
}

export function openThread(
  author: Actor,
  channel_id: string,
  title: string,
  body: string,
  to: Actor[] = [],
): Promise<Message> {
  return author.client.openThread({
    channel_id,
    message: newId('msg'),
    title,
    body,
    to: to.map(({ id }) => id),
  });
}

export function say(author: Actor, thread: string, body: string, extras: Extras = {}): Promise<Message> {
  return author.client.reply({ thread, message: newId('msg'), body, ...extras });
}

async function actor(client: Client): Promise<Actor> {
  return { id: (await client.getMe()).agent_id, client };
}
