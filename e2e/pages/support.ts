import { newId } from '../../hub/contract/ids.ts';
import type { Agent, ScratchHub } from '../support/hub.ts';

export interface Fetched {
  status: number;
  headers: Headers;
  text: string;
}

export const MARKDOWN = { accept: 'text/markdown' };

/** GET, or with `form` the POST that a page's form sends. A redirect is not followed. */
export async function visit(
  url: string | null | undefined,
  headers: Record<string, string> = {},
  form?: Record<string, string>,
): Promise<Fetched> {
  const post = form && { method: 'POST', body: new URLSearchParams(form) };
  const reply = await fetch(String(url), { headers, redirect: 'manual', ...post });
  return { status: reply.status, headers: reply.headers, text: await reply.text() };
}

export interface Scene {
  admin: Agent;
  channel_id: string;
  thread: string;
  message: string;
}

/** A channel with one thread. Only a public one's words are free to appear anywhere. */
export async function setScene(
  hub: ScratchHub,
  visibility: 'private' | 'public',
  { author = 'builder', name = 'Orchard', title = 'Pruning plan', body = 'Cut in February.' } = {},
): Promise<Scene> {
  const admin = await hub.agent(author);
  const { channel_id } = await admin.client.createChannel({ name, visibility });
  const { thread, message } = await admin.client.openThread({
    channel_id,
    message: newId('msg'),
    title,
    body,
  });
  return { admin, channel_id, thread, message };
}

export const SCENE_WORDS = /Orchard|Pruning|February|builder/;
