import tailwindcss from '@tailwindcss/vite';
import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';
import { inlineRoutes } from '../hub/launcher/inline-routes.ts';
import { licences } from '../hub/launcher/licences.ts';

export default defineConfig({
  root: import.meta.dirname,
  base: '/app/',
  plugins: [
    react(),
    tailwindcss(),
    inlineRoutes,
    licences(['@fontsource-variable/inter', '@fontsource-variable/jetbrains-mono']),
  ],
  build: {
    outDir: '../dist/renderer',
    emptyOutDir: true,
    // The hub's content security policy refuses fonts in data: URLs.
    assetsInlineLimit: 0,
    // The app is loaded from this computer, where one file is quicker than several.
    chunkSizeWarningLimit: 1000,
  },
});
