import { readdirSync, readFileSync } from 'node:fs';
import { join, posix, sep } from 'node:path';
import ts from 'typescript';

const ENGINE = 'libs/split/src/';
/** The engine's folders. Each may import only those on the lines above it. */
const STAGES = [
  ['source'], // no stage: what all of them read
  ['survey'],
  ['plan'],
  ['privacy'],
  ['calc'],
  ['xlsx', 'csv'],
  ['forms', 'output'],
];

const isSource = (file) => /\.ts$/.test(file) && !/\.test\.ts$|\/testing\//.test(file);

/** By file, the files that it imports, for their values or only for their types. */
function importsByFile(root) {
  const files = ['libs', 'apps']
    .flatMap((top) => readdirSync(join(root, top), { recursive: true }).map((file) => `${top}/${file}`))
    .map((file) => file.replaceAll(sep, '/'))
    .filter(isSource);
  const importsOf = (file) =>
    ts
      .preProcessFile(readFileSync(join(root, file), 'utf8'))
      .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
      .map(({ fileName }) => posix.join(posix.dirname(file), fileName.replace(/\.js$/, '.ts')));
  return new Map(files.map((file) => [file, importsOf(file)]));
}

function circlesIn(imports) {
  const circles = [];
  const seen = new Set();
  const visit = (file, trail) => {
    if (trail.includes(file)) circles.push([...trail.slice(trail.indexOf(file)), file]);
    if (seen.has(file)) return;
    seen.add(file);
    for (const next of imports.get(file) ?? []) visit(next, [...trail, file]);
  };
  for (const file of imports.keys()) visit(file, []);
  return circles.map((circle) => `Import circle: ${circle.join(' → ')}`);
}

/** Undefined for the files that run the stages, and for those outside the engine. */
const folderOf = (file) => (file.startsWith(ENGINE) ? /^(.+?)\//.exec(file.slice(ENGINE.length))?.[1] : undefined);

const rankOf = (folder) => (folder ? STAGES.findIndex((folders) => folders.includes(folder)) : Infinity);

function stagesOutOfOrder(imports) {
  return [...imports].flatMap(([file, imported]) => {
    const own = folderOf(file);
    if (!own) return [];
    if (rankOf(own) < 0) return `${file} is in no stage. Add its folder to STAGES in scripts/lib/imports.js.`;
    return imported
      .filter((other) => folderOf(other) !== own && rankOf(folderOf(other)) >= rankOf(own))
      .map((other) => `${file} imports ${other}, which is not of an earlier stage.`);
  });
}

/** What is wrong with the imports of the TypeScript files under `root`, a sentence each. */
export function checkImports(root) {
  const imports = importsByFile(root);
  return [...circlesIn(imports), ...stagesOutOfOrder(imports)];
}
