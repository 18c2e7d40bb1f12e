import { cp, readFile, symlink, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { FENCE } from '#platform/tasks/fence';
import { build, ROOT } from '../support/project.js';

/** Copies the build into `folder` with a fence that lets every write through, and gives its command. */
export async function unfencedBuild(folder: string): Promise<string> {
  await build('server');
  for (const path of ['package.json', 'bin', 'dist/apps', 'dist/libs']) {
    await cp(join(ROOT, path), join(folder, path), { recursive: true });
  }
  await symlink(join(ROOT, 'node_modules'), join(folder, 'node_modules'), 'junction');

  const file = join(folder, 'dist/libs/platform/src/tasks/fence.js');
  const code = await readFile(file, 'utf8');
  if (!code.includes(FENCE)) throw new Error(`The fence is no longer in ${file}`);
  await writeFile(
    file,
    code.replace(FENCE, () => '$2::integer IS NOT NULL'),
  );
  return join(folder, 'bin/sheetmill.js');
}
