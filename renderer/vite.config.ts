import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { compressAssets } from '../hub/launcher/compress-assets.ts';
import { inlineRoutes } from '../hub/launcher/inline-routes.ts';
import { licences } from '../hub/launcher/licences.ts';

const BASE = '/app/';
const SCREENS = 'screens';

/** The browser fetches and parses the screens' code beside the first script, and not after it. */
const preloadScreens: Plugin = {
  name: 'preload-screens',
  transformIndexHtml: (_, { bundle = {} }) =>
    Object.values(bundle)
      .filter((file) => file.type === 'chunk' && file.name === SCREENS)
      .map(({ fileName }) => ({
        tag: 'link',
        attrs: { rel: 'modulepreload', crossorigin: true, href: BASE + fileName },
        injectTo: 'head',
      })),
};

export default defineConfig({
  root: import.meta.dirname,
  base: BASE,
  plugins: [
    react(),
    tailwindcss(),
    inlineRoutes,
    preloadScreens,
    compressAssets,
    licences(['@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono']),
  ],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The hub's content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    chunkSizeWarningLimit: 600,
    modulePreload: { polyfill: false },
    // Each of these is one file with all that it imports, however many other screens share its parts.
    rolldownOptions: {
      output: {
        codeSplitting: {
          groups: [
            { name: 'first', tags: ['$initial'] },
            { name: SCREENS, test: /shell[/\\]draw\.tsx$/ },
            { name: 'cards', test: /inbox[/\\]CardList\.tsx$/ },
          ],
        },
      },
    },
  },
});
