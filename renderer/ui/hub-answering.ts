import { createStore } from './store.ts';

/** False from a request that got no answer until the next that gets one. */
export const isHubAnswering = createStore(true);
