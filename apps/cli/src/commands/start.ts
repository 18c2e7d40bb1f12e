import { pathToFileURL } from 'node:url';
import { programFile } from '#platform/process/programs';
import { addressOf, readSettings, StartupError } from '#platform/settings';
import { prepareDataFolder } from '../data-folder.js';
import { EXIT } from '../exit.js';
import { tryLock } from '../folder-lock.js';
import type { Message, Role } from '../supervisor/child.js';
import { Supervisor } from '../supervisor/supervisor.js';

/** Runs all of Sheetmill until it is told to stop. */
export async function start(): Promise<void> {
  const settings = readSettings();
  await prepareDataFolder(settings.dataFolder);
  const lock = await tryLock(settings.dataFolder, 'app');
  if (!lock) {
    throw new StartupError(
      `Sheetmill is already running on the data folder ${settings.dataFolder}: use that one, stop it, or set SHEETMILL_DATA to another folder.`,
    );
  }

  // In a terminal, a line for each request would bury the address.
  if (process.stdout.isTTY) process.env.SHEETMILL_LOG ||= 'warn';
  const roles: Role[] = settings.databaseUrl ? ['api', 'worker'] : ['database', 'api', 'worker'];
  const supervisor = new Supervisor(roles, settings.drainMs);
  const stop = async (now: boolean, exitCode: number = EXIT.success): Promise<never> => {
    process.exitCode ??= exitCode;
    await supervisor.stop(now);
    lock.release();
    process.exit();
  };

  supervisor.on('ready', () => console.log(`Sheetmill is ready at ${addressOf(settings)} (Ctrl-C stops it)`));
  supervisor.on('failed', (exitCode) => void stop(true, exitCode));
  process.on('SIGINT', () => void stop(true));
  process.on('SIGHUP', () => void stop(true));
  process.on('SIGTERM', () => void stop(false));
  if (process.send) obeyParent(supervisor, stop);
  supervisor.start();
}

/** Becomes one process of a cluster. */
export async function startOnly(role: 'api' | 'worker'): Promise<void> {
  const { databaseUrl, dataFolder } = readSettings();
  if (!databaseUrl) {
    throw new StartupError(
      `“sheetmill ${role}” needs DATABASE_URL: set it, or run “sheetmill” alone, which has a database.`,
    );
  }
  await prepareDataFolder(dataFolder);
  await import(pathToFileURL(programFile(role)).href);
}

/** `npm run dev` and the tests run the supervisor as their own child. */
function obeyParent(supervisor: Supervisor, stop: (now: boolean) => Promise<never>): void {
  const tell = (message: object): void => void process.send?.(message, () => {});
  supervisor.on('started', ({ role, pid }) => tell({ type: 'started', role, pid }));
  supervisor.on('ready', () => tell({ type: 'ready' }));
  process.on('disconnect', () => void stop(true));
  process.on('message', (message: Message) => {
    if (message.type === 'reload') supervisor.reload();
    if (message.type === 'stop') void stop(message.now ?? false);
  });
}
