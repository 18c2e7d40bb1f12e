import '../bin/require-node.js';

// The rest is loaded after the check, since an old Node cannot parse it.
async function test() {
  const { prepare } = await import('./lib/steps.js');
  const { runNode, TOOLS } = await import('./lib/project.js');
  prepare();
  const { installMissingPrograms } = await import('../dist/test/support/programs.js');
  const missing = installMissingPrograms();
  if (missing.length > 0)
    console.error(`Not installed, so the tests that need them are skipped: ${missing.join(', ')}`);
  const reporters = ['--reporter=default', '--reporter=./scripts/lib/skip-reporter.js'];
  runNode([TOOLS.vitest, 'run', ...reporters, ...process.argv.slice(2)], {
    env: { ...process.env, SHEETMILL_IS_BUILT: 'true' },
  });
}

test();
