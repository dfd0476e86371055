import type { Exchange } from '../load.ts';
import type { Child } from '../processes.ts';

/** How many messages a fetch returns. */
export const PAGE = 50;

export interface Running extends Pick<Child, 'pid' | 'stop'> {
  origin: string;
}

/** One conversation on a server, in that server's own terms. */
export interface Conversation {
  /** Posts the nth message. */
  post(n: number, body: string): Exchange;
  /** Fetches the latest page, which must hold exactly `bodies`. Requests are numbered by `n`. */
  read(n: number, bodies: string[]): Exchange;
}

/** A program under test, with a data folder of its own that outlives a restart. */
export interface Server {
  home: string;
  /** Resolves once it is listening. A Node server first loads `preload`, a script in programs/. */
  start(preload?: string): Promise<Running>;
  converse(running: Running): Promise<Conversation>;
}
