import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: { include: ['test/package/*.package.ts'], testTimeout: 300_000, hookTimeout: 600_000 },
});
