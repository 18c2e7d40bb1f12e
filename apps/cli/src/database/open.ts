import fs from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { type Extension, PGlite } from '@electric-sql/pglite';

/** The part of Emscripten's file system that PGlite leaves without `fsync`. */
interface HostFileSystem {
  stream_ops: { fsync?: (stream: { nfd: number }) => number };
  tryFSOperation: (operation: () => void) => void;
}

/** Makes a commit survive a power cut. It relies on internals, so PGlite's version is pinned and a test watches. */
const realFsync: Extension = {
  name: 'real-fsync',
  setup: (_pglite, options: { preRun: unknown[] }) => {
    const install = ({ NODEFS }: { NODEFS: HostFileSystem }): void => {
      NODEFS.stream_ops.fsync = ({ nfd }) => {
        NODEFS.tryFSOperation(() => flush(nfd));
        return 0;
      };
    };
    return Promise.resolve({ emscriptenOpts: { ...options, preRun: [...options.preRun, install] } });
  },
};

function flush(descriptor: number): void {
  // Windows cannot flush a folder.
  if (process.platform === 'win32' && fs.fstatSync(descriptor).isDirectory()) return;
  fs.fdatasyncSync(descriptor);
}

const PARAMETERS = [
  'wal_sync_method=fsync',
  // All of it is resident from the start here, and the system caches the files anyway.
  'shared_buffers=32MB',
  'min_wal_size=32MB',
  'max_wal_size=128MB',
  'timezone=UTC',
  // Lesser messages go to the client that caused them, and may quote cell values.
  'log_min_messages=fatal',
  'log_min_error_statement=panic',
];

/** How PGlite unwinds from an ordinary SQL error. */
const LONG_JUMP = 100;

/**
 * PGlite swallows every other exception (a PANIC, a stack overflow) and carries on with a broken backend.
 * A fresh process recovers from the write-ahead log instead.
 */
function exitOnCrash({ Module }: PGlite): void {
  const step = Module._PostgresMainLoopOnce;
  Module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if ((error as { status?: number }).status === LONG_JUMP) throw error;
      console.error(`The embedded database crashed: ${(error as Error).message}`);
      process.exit(1);
    }
  };
}

function printIfFatal(line: string): boolean {
  if (/\b(FATAL|PANIC):/.test(line)) console.error(line);
  return false;
}

export async function openDatabase(folder: string): Promise<PGlite> {
  // V8 would spend more on optimizing code that only a start runs than on the start itself. Hot code still gets there.
  setFlagsFromString('--wasm-tiering-budget=100000000');
  const defaults = PGlite.defaultStartParams.filter((parameter) => parameter !== '-F');
  const pglite = await PGlite.create({
    dataDir: folder,
    startParams: [...defaults, ...PARAMETERS.flatMap((parameter) => ['-c', parameter])],
    extensions: { realFsync },
    onStderr: printIfFatal,
  });
  exitOnCrash(pglite);
  return pglite;
}
