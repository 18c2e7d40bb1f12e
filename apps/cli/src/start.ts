/** `sheetmill` with no more than `start`. It runs for weeks, so it loads neither the other commands nor their options. */
import { start } from './commands/start.js';
import { reportFailure } from './exit.js';

await start().catch((error: unknown) => process.exit(reportFailure(error)));
