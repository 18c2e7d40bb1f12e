/** Run once for each release. The fixtures of earlier releases stay as they are, and must keep restoring. */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { runnerImport } from 'vite';
import { ROOT } from './lib/project.js';

const { version } = JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8'));
const { module } = await runnerImport(join(ROOT, 'test/release/make-backup-fixture.ts'), {
  environments: { inline: { resolve: { conditions: ['sheetmill-source'] } } },
});
await module.makeBackupFixture(version);
