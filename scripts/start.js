import '../bin/require-node.js';

// The rest is loaded after the check, since an old Node cannot parse it.
async function start() {
  const { prepare } = await import('./lib/steps.js');
  prepare();
  // In this same process, so that signals reach the supervisor.
  await import('../bin/sheetmill.js');
}

start();
