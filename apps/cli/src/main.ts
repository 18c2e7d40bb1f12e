/** The `sheetmill` command. Each subcommand loads its code only when it runs. */
import { createRequire } from 'node:module';
import { Command, Option } from 'commander';
import { combineOptions, importOptions, splitOptions } from '#contract';
import type { CombineFlags } from './commands/combine.js';
import type { ImportFlags } from './commands/import.js';
import type { SplitFlags } from './commands/split.js';
import type { SqlFlags } from './commands/sql.js';
import { EXIT, reportFailure } from './exit.js';
import { addJobFlags } from './jobs/flags.js';

const { version, description } = createRequire(import.meta.url)('sheetmill/package.json') as Record<string, string>;

const program = new Command('sheetmill')
  .description(description)
  .version(version)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.success : EXIT.usage));

program.commandsGroup('Run the server:');
program
  .command('start')
  .description('Run the database, the API and a worker (the default)')
  .action(async () => (await import('./commands/start.js')).start());
for (const [role, what] of [
  ['api', 'the API and the page'],
  ['worker', 'a worker'],
] as const) {
  program
    .command(role)
    .description(`Run only ${what}, on DATABASE_URL and REDIS_URL`)
    .action(async () => (await import('./commands/start.js')).startOnly(role));
}

program.commandsGroup('Do a job:');
const split = program
  .command('split <files...>')
  .description('Split each workbook into a zip of workbooks, here or on a server')
  .option('--out <zip>', 'Where to save the zip (default: NAME.split.zip)')
  .addOption(new Option('--out-dir <folder>', 'Where to save the zips of several files').conflicts('out'))
  .option('--recipients <file>', 'A list that gives each key an address, a password, a name or a group')
  .action(async (files: string[], flags: SplitFlags) => (await import('./commands/split.js')).split(files, flags));
addJobFlags(split, splitOptions.omit({ made_for: true }));

const combine = program
  .command('combine <files...>')
  .description('Combine many files, or a zip of them, into one workbook, here or on a server')
  .option('--out <xlsx>', 'Where to save the workbook', 'combined.xlsx')
  .action(async (files: string[], flags: CombineFlags) =>
    (await import('./commands/combine.js')).combine(files, flags),
  );
addJobFlags(combine, combineOptions);

const load = program
  .command('import <file>')
  .description('Import a spreadsheet into a dataset on a server')
  .option('--failures <xlsx>', 'Save the failed rows, to fix and import again')
  .option('--list-missing <xlsx>', 'Save the stored records that the file lacks')
  .action(async (file: string, flags: ImportFlags) => (await import('./commands/import.js')).importFile(file, flags));
addJobFlags(load, importOptions);

program.commandsGroup('Administer, with the server’s own settings:');
const users = program.command('users').description('Manage accounts');
users
  .command('add <name>')
  .description('Add an account. Its password is asked for, or read from a pipe')
  .option('--admin', 'Make it an admin')
  .action(async (name: string, flags: object) => (await import('./commands/users.js')).add(name, flags));
users
  .command('reset <name>')
  .description('Set a new password, and revoke the account’s sessions and keys')
  .action(async (name: string) => (await import('./commands/users.js')).reset(name));
users
  .command('disable <name>')
  .description('Shut an account out')
  .action(async (name: string) => (await import('./commands/users.js')).setDisabled(name, true));
users
  .command('enable <name>')
  .description('Let a disabled account in again')
  .action(async (name: string) => (await import('./commands/users.js')).setDisabled(name, false));
users
  .command('key <name>')
  .description('Print a new API key for an account')
  .option('--label <text>', 'What the key is for', 'command line')
  .action(async (name: string, flags: { label: string }) =>
    (await import('./commands/users.js')).issueKey(name, flags),
  );
users
  .command('list')
  .description('List the accounts')
  .option('--json', 'Print JSON')
  .action(async (flags: object) => (await import('./commands/users.js')).list(flags));

program
  .command('sql [statement]')
  .description('Run SQL, given as an argument or on standard input')
  .option('--write', 'Allow changes, and several statements')
  .option('--json', 'Print JSON')
  .addOption(new Option('--csv', 'Print CSV').conflicts('json'))
  .action(async (text: string | undefined, flags: SqlFlags) => (await import('./commands/sql.js')).sql(text, flags));
program
  .command('backup [zip]')
  .description('Save the database and the files in one archive')
  .action(async (path?: string) => (await import('./commands/backup.js')).backup(path));
program
  .command('restore <zip>')
  .description('Load a backup into an unused database of either kind')
  .option('--keep-links', 'Bring every private link back, if the old database cannot say which were revoked')
  .action(async (path: string, flags: object) => (await import('./commands/backup.js')).restore(path, flags));
program
  .command('adopt')
  .description('Hand the stored files to this database, when a start says that they are not its own')
  .option('--delete-unknown', 'Delete the files that this database does not know')
  .action(async (flags: object) => (await import('./commands/adopt.js')).adopt(flags));

await program.parseAsync().catch((error: unknown) => process.exit(reportFailure(error)));
