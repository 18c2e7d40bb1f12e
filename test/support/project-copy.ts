import { cpSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { build, removeFolder, ROOT, temporaryFolder } from './project.js';

const SERVER = [
  'package.json',
  'tsconfig.json',
  'tsconfig.build.json',
  'bin',
  'libs',
  'apps/api',
  'apps/worker',
  'apps/cli',
];

/** A copy of the server's sources, and of these other paths, that the running test may edit. */
export async function copyOfProject(...more: string[]): Promise<string> {
  const copy = temporaryFolder('project');
  onTestFinished(() => removeFolder(copy));
  await build('server');
  for (const path of [...SERVER, ...more]) cpSync(join(ROOT, path), join(copy, path), { recursive: true });
  symlinkSync(join(ROOT, 'node_modules'), join(copy, 'node_modules'), 'junction');
  return copy;
}
