import { cp, readdir, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FENCE } from '#platform/tasks/fence';
import { build, ROOT } from '../support/project.js';

/** Copies the build into `folder` with a fence that lets every write through, and gives its command. */
export async function unfencedBuild(folder: string): Promise<string> {
  await build('server');
  for (const path of ['package.json', 'bin', 'dist/libs', 'dist/programs']) {
    await cp(join(ROOT, path), join(folder, path), { recursive: true });
  }
  await symlink(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');

  const programs = join(folder, 'dist/programs');
  let wasFound = false;
  for (const name of await readdir(programs)) {
    const code = await readFile(join(programs, name), 'utf8');
    if (!code.includes(FENCE)) continue;
    wasFound = true;
    await writeFile(join(programs, name), code.split(FENCE).join('$2::integer IS NOT NULL'));
  }
  if (!wasFound) throw new Error(`The fence is no longer in ${programs}`);
  return join(folder, 'bin/sheetmill.js');
}
