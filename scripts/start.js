import { prepare } from './lib/prepare.js';

prepare();
// In this same process, so that signals reach the supervisor.
import('../bin/sheetmill.js');
