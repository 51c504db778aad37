import { defineConfig } from 'vite';

/** These make a page cross-origin isolated, which lets it render on every core. */
const headers = { 'Cross-Origin-Opener-Policy': 'same-origin', 'Cross-Origin-Embedder-Policy': 'require-corp' };

export default defineConfig({
  base: './',
  server: { headers },
  preview: { headers },
  // As modules, a worker's readers and decoders are fetched only when they are needed.
  // occt-import-js asks for these two only in Node.
  worker: { format: 'es', rolldownOptions: { external: ['path', 'crypto'] } },
  // Vite doesn't look inside workers for these, and would reload the page on first meeting one.
  optimizeDeps: { include: ['occt-import-js', '@exodus/bytes/encoding-lite.js'] },
  build: { chunkSizeWarningLimit: 2500 },
});
