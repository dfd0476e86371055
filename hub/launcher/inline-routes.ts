import type { Plugin } from 'vite';
import { routes } from '../contract/routes.ts';

/** Builds the table of routes into a client as a value, so that the client never loads the schemas. */
export const inlineRoutes = {
  name: 'inline-routes',
  load: (id: string): string | null =>
    /[/\\]hub[/\\]contract[/\\]routes\.ts$/.test(id)
      ? `export const routes = ${JSON.stringify(routes)};`
      : null,
} satisfies Plugin;
