import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sheetmill } from '../support/command.js';
import { ROOT } from '../support/project.js';
import { startSystem } from '../support/running-system.js';
import { useEverything } from '../support/used-system.js';

/** Saves a small backup by this version, and beside it the ids and the key that its test needs. */
export async function makeBackupFixture(version) {
  const path = join(ROOT, 'test/fixtures', `backup-${version}`);
  // Its tasks must not expire while the fixture is in use.
  const system = await startSystem({ env: { SHEETMILL_RETENTION_DAYS: '36500' } });
  try {
    writeFileSync(`${path}.json`, `${JSON.stringify(await useEverything(system), null, 2)}\n`);
    // A worker is named after its machine.
    await system.sql(`UPDATE task_events SET actor = 'worker' WHERE actor IN (SELECT id FROM workers)`);
    const { stdout, stderr } = await sheetmill(['backup', `${path}.zip`], { env: system.env });
    console.log(stdout + stderr);
  } finally {
    await system.stop();
  }
}
