import { defineConfig } from 'vitest/config';

const conditions = ['sheetmill-source'];

export default defineConfig({
  resolve: { conditions },
  ssr: { resolve: { conditions } },
  test: {
    include: ['{libs,apps,test}/**/*.test.ts'],
    // The AWS SDK would otherwise ask a cloud's metadata address for whatever a test leaves unset.
    env: { AWS_EC2_METADATA_DISABLED: 'true' },
    testTimeout: 120_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
  },
});
