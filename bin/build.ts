import { execSync } from 'node:child_process';
import { cpSync, rmSync } from 'node:fs';

/** esbuild reads these as they are: the first when the playground starts, the second when the stack is made. */
const COPIED = ['lib/playground/page', 'lib/stack/aliases'];

rmSync('dist', { recursive: true, force: true });
execSync('tsc --project tsconfig.build.json', { stdio: 'inherit' });
for (const folder of COPIED) cpSync(folder, `dist/${folder}`, { recursive: true });
