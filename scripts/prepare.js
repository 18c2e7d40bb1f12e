/** npm's `prepare` hook: builds for `npm pack`, and for an install from a git URL. */
import { join, sep } from 'node:path';
import { ROOT } from './lib/project.js';
import { buildTypes, prepare } from './lib/steps.js';

const { npm_command: command, INIT_CWD: calledFrom = '' } = process.env;

// npm also runs it after an install in a checkout, where the next `npm start` or `npm test` builds what it needs.
const isInCheckout = join(calledFrom, sep).startsWith(ROOT);
if (command === 'pack' || command === 'publish' || !isInCheckout) {
  prepare();
  buildTypes();
}
