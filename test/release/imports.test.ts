import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { checkImports } from '../../scripts/lib/imports.js';

/** The problems of a project whose split engine has these files. */
function problemsOf(files: Record<string, string>): string[] {
  const root = mkdtempSync(join(tmpdir(), 'sheetmill-imports-'));
  onTestFinished(() => rmSync(root, { recursive: true }));
  mkdirSync(join(root, 'apps'));
  for (const [name, code] of Object.entries(files)) {
    const path = join(root, 'libs/split/src', name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, code);
  }
  return checkImports(root).map((problem) => problem.replaceAll('libs/split/src/', ''));
}

describe('the import rules', () => {
  it('let a stage import its own folder and earlier ones', () => {
    const plan = `import { a } from '../survey/a.js';\nimport { c } from './more/c.js';`;
    const split = `import './plan/b.js';`;
    expect(problemsOf({ 'split.ts': split, 'survey/a.ts': '', 'plan/b.ts': plan, 'plan/more/c.ts': '' })).toEqual([]);
  });

  it('find a circle, also through types and exports', () => {
    const files = { 'plan/a.ts': `import type { B } from './b.js';`, 'plan/b.ts': `export * from './a.js';` };
    expect(problemsOf(files)).toEqual(['Import circle: plan/a.ts → plan/b.ts → plan/a.ts']);
  });

  it.each([
    ['plan/a.ts', 'privacy/b'],
    ['csv/a.ts', 'xlsx/b'],
    ['output/a.ts', 'split'],
  ])('forbid %s to import %s', (file, other) => {
    expect(problemsOf({ [file]: `import type { B } from '../${other}.js';`, [`${other}.ts`]: '' })).toEqual([
      `${file} imports ${other}.ts, which is not of an earlier stage.`,
    ]);
  });

  it('ask where a new folder belongs', () => {
    expect(problemsOf({ 'extra/a.ts': '' })).toEqual([expect.stringContaining('extra/a.ts is in no stage')]);
  });
});
