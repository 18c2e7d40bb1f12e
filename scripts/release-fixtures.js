/** Run once for each release, with its commit. The fixtures of earlier releases stay as they are, and must keep opening. */
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { ROOT } from './lib/project.js';

const [commit = 'HEAD'] = process.argv.slice(2);
const { module } = await runnerImport(join(ROOT, 'test/release/make-fixtures.ts'), {
  environments: { inline: { resolve: { conditions: ['sheetmill-source'] } } },
});
await module.makeFixtures(commit);
