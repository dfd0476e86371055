import { Unreachable, type Transport } from '../../hub/client/transport.ts';
import { SECOND } from '../../hub/contract/limits.ts';
import { isHubAnswering } from '../ui/hub-answering.ts';
import { heldFor, noteSilence, phoneTransport } from './phone-transport.ts';

const SLOW_AFTER = SECOND;

/** A hub that hangs keeps its connections open, so only the time that a request takes can tell. */
export const appTransport: Transport = async (request) => {
  const timer = setTimeout(noteSilence, heldFor(request) + SLOW_AFTER);
  try {
    const reply = await phoneTransport(request);
    isHubAnswering.set(true);
    return reply;
  } catch (error) {
    if (error instanceof Unreachable) {
      isHubAnswering.set(false);
      // A failed read is tried again after each check, so it must not cause one.
      if (request.method !== 'GET') noteSilence();
    }
    throw error;
  } finally {
    clearTimeout(timer);
  }
};
