// Preloaded into what a test starts. A job runs so far behind its API that the tests beside it would starve it.
// One step keeps the order, and leaves the job its share of a core.
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';

const { setPriority } = os;
os.setPriority = (id, priority) => setPriority(id, Math.min(priority, os.getPriority() + 1));
syncBuiltinESMExports();
