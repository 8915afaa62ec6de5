import { defaultExclude, defineConfig } from 'vitest/config';

/** Checks the calls that all other tests made, so it runs after them. */
const LAST = 'tests/stack/deployed.test.ts';

const shared = {
  testTimeout: 60_000,
  hookTimeout: 60_000,
  maxWorkers: 2,
  env: {
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED: 'true',
    CDK_DISABLE_CLI_TELEMETRY: 'true',
  },
};

export default defineConfig({
  test: {
    globalSetup: 'tests/stack/calls-dir.ts',
    projects: [
      {
        test: {
          ...shared,
          name: 'source',
          include: ['tests/**/*.test.ts'],
          exclude: [...defaultExclude, LAST],
          setupFiles: 'tests/stack/record-calls.ts',
        },
      },
      { test: { ...shared, name: 'bundles', include: [LAST], sequence: { groupOrder: 1 } } },
    ],
  },
});
