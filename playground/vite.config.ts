import { defineConfig } from 'vite';

/** These make a page cross-origin isolated, which lets it render on every core. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export default defineConfig({
  base: './',
  server: { headers },
  preview: { headers },
  build: { chunkSizeWarningLimit: 2500 },
});
