import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Each file packs the checkout, which rebuilds dist/.
  test: { fileParallelism: false, include: ['test/package/*.package.ts'], testTimeout: 300_000, hookTimeout: 600_000 },
});
