import { prepare } from './lib/prepare.js';
import { runNode, TOOLS } from './lib/project.js';

async function test() {
  prepare();
  const { installMissingPrograms } = await import('../dist/test/support/programs.js');
  const missing = installMissingPrograms();
  if (missing.length > 0)
    console.error(`Not installed, so the tests that need them are skipped: ${missing.join(', ')}`);
  const reporters = ['--reporter=default', '--reporter=./scripts/lib/skip-reporter.js'];
  runNode([TOOLS.vitest, 'run', ...reporters, ...process.argv.slice(2)]);
}

test();
