#!/usr/bin/env node
import { existsSync } from 'node:fs';

// A checkout runs its source, which is never out of date. An installed package has only the build.
const isCheckout = existsSync(new URL('storekeeper.ts', import.meta.url));
if (isCheckout) (await import('tsx/esm/api')).register();
await import(isCheckout ? './storekeeper.ts' : '../dist/bin/storekeeper.js');
