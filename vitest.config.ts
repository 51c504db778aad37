import { defineConfig } from 'vitest/config';

export default defineConfig({
  // Tests check results, never speed: the time-out only has to catch a hang.
  test: { include: ['test/**/*.test.ts'], testTimeout: 120_000, hookTimeout: 120_000 },
});
