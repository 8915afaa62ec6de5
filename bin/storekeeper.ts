import { run } from '../lib/cli/program.ts';
import { openTerminal } from '../lib/cli/terminal.ts';

// The SDK warns about its own future releases on Node 20, which is no concern of this command's user.
process.env.AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED = 'true';
process.exitCode = await run(process.argv.slice(2), process.env, openTerminal());
