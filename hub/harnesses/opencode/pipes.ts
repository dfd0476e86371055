import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { SECOND } from '../../contract/limits.ts';
import { ExplainedError } from '../../contract/reasons.ts';
import type { ServePlugin } from '../plugin-link.ts';
import { pluginEvent, type PluginEvent } from './events.ts';
import type { ApiRequest } from './plugin.ts';
import type { Api } from './sessions.ts';
import { followWindow, type Hear } from './window.ts';

const PATIENCE = 30 * SECOND;

type Reply = { data?: unknown; failed: boolean };

/** Belfry's end of the plugin's pipes: one JSON value on each line. */
export const servePlugin: ServePlugin = async (input, output, join) => {
  const waiting = new Map<number, (reply: Reply) => void>();
  let calls = 0;
  let hear: Hear | undefined;
  let handled = Promise.resolve();

  const api: Api = async (method, url, body) => {
    const request: ApiRequest = { id: ++calls, method, url, body };
    const { promise, resolve } = Promise.withResolvers<Reply>();
    const timer = setTimeout(() => resolve({ failed: true }), PATIENCE).unref();
    waiting.set(request.id, resolve);
    output.write(`${JSON.stringify(request)}\n`);
    const { data, failed } = await promise;
    clearTimeout(timer);
    waiting.delete(request.id);
    if (failed) throw new ExplainedError(`opencode did not carry out ${method.toUpperCase()} ${url}`);
    return data;
  };

  async function handle(event: PluginEvent): Promise<void> {
    if (event.type === 'belfry.opened') hear = await followWindow(event.properties, api, join);
    else await hear?.(event);
  }

  // The end of the input says when the window has gone.
  output.on('error', () => {});
  const lines = createInterface(input).on('line', (line) => {
    const event = parse(line);
    if (event?.type === 'belfry.response') waiting.get(event.properties.id)?.(event.properties);
    // In order, though one may first have to ask opencode something.
    else if (event) handled = handled.then(() => handle(event)).catch(console.error);
  });
  await once(lines, 'close');
};

function parse(line: string): PluginEvent | undefined {
  try {
    return pluginEvent.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}
