/**
 * Bundles the compiled server, and the packages that it uses, into `dist/programs`. Node takes longer to find and read
 * two thousand small files than to run them, and keeps a record of each in memory.
 */
import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';

const FOLDER = 'dist/programs';

/** Each process and thread, with the module that it starts from. */
const PROGRAMS = {
  command: 'apps/cli/src/main',
  supervisor: 'apps/cli/src/start',
  database: 'apps/cli/src/database/main',
  'create-database': 'apps/cli/src/database/create',
  api: 'apps/api/src/main',
  'task-workbook': 'apps/api/src/datasets/task-workbook-process',
  worker: 'apps/worker/src/main',
  job: 'apps/worker/src/job-process/main',
  watchdog: 'apps/worker/src/job-process/watchdog',
};

/**
 * These read files of their own, or are large and seldom loaded, so they are among the `dependencies`.
 * Nothing asks for the last two, which Nest and TypeORM would load on demand.
 */
const UNBUNDLED =
  /^(@electric-sql\/pglite|@node-rs\/argon2|@aws-sdk\/.*|bull|jschardet|nodemailer|officecrypto-tool|file-type|ioredis)($|\/)/;

const LICENCES = 'LICENSES.txt';

/**
 * Each program is bundled alone, so that it holds only what it uses. What it imports later becomes a file of its own.
 * @param {[name: string, path: string]} program
 */
async function bundle([name, path]) {
  const { output } = await build({
    input: { [name]: `dist/${path}.js` },
    platform: 'node',
    tsconfig: false,
    external: UNBUNDLED,
    // A library's modules only declare things, so a program need not run all that an index lists.
    treeshake: { moduleSideEffects: [{ test: /[\\/]dist[\\/]libs[\\/]/, sideEffects: false }] },
    // A program awaits its own end, so a file that it loads later must not import from it.
    preserveEntrySignatures: 'strict',
    // Nest and TypeORM try for many optional packages.
    checks: { unresolvedImport: false, eval: false },
    // Nest and TypeORM know classes by their names.
    output: { dir: FOLDER, chunkFileNames: `${name}.[name]-[hash].js`, keepNames: true, comments: false },
  });
  return output;
}

/** @param {string[]} modules */
function licencesOf(modules) {
  const folders = modules.flatMap((id) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []);
  const notices = [...new Set(folders)].sort().flatMap((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const texts = readdirSync(folder).filter((file) => /^(licen[cs]e|notice)/i.test(file));
    return [`# ${name} ${version} (${license})`, ...texts.map((file) => readFileSync(join(folder, file), 'utf8'))];
  });
  return notices.join('\n\n');
}

const files = (await Promise.all(Object.entries(PROGRAMS).map(bundle))).flat();
writeFileSync(join(FOLDER, LICENCES), licencesOf(files.flatMap(({ moduleIds }) => moduleIds)));

// A process that `npm run dev` has replaced still loads the files of its own build.
if (!process.argv.includes('--keep-old')) {
  const current = new Set([LICENCES, ...files.map(({ fileName }) => fileName)]);
  for (const file of readdirSync(FOLDER).filter((name) => !current.has(name))) rmSync(join(FOLDER, file));
}
