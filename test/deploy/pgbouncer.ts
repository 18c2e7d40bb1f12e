import { createHash } from 'node:crypto';
import { chownSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { programPath } from '../support/programs.js';
import { temporaryFolder } from '../support/project.js';
import { acceptsConnections } from '../support/service.js';
import { freePort, Service, UNPRIVILEGED } from '../support/services.js';

/** PgBouncer with its own defaults but for `settings`, before every database of `postgres`. Its `url` names none. */
export async function startPgBouncer(postgres, settings = {}) {
  const port = await freePort();
  const folder = temporaryFolder('pgbouncer');
  if (UNPRIVILEGED) chownSync(folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
  const all = { listen_addr: '127.0.0.1', listen_port: port, unix_socket_dir: '', auth_file: 'users.txt', ...settings };
  const lines = Object.entries(all).map((pair) => pair.join(' = '));
  const databases = `* = host=127.0.0.1 port=${new URL(postgres.url).port}`;
  writeFileSync(join(folder, 'pgbouncer.ini'), ['[databases]', databases, '[pgbouncer]', ...lines, ''].join('\n'));
  writeFileSync(
    join(folder, 'users.txt'),
    `"postgres" "md5${createHash('md5').update('secretpostgres').digest('hex')}"\n`,
  );
  return new Service({
    url: `postgres://postgres:secret@127.0.0.1:${port}`,
    folder,
    command: [programPath('pgbouncer'), 'pgbouncer.ini'],
    options: UNPRIVILEGED,
    isUp: () => acceptsConnections(port),
    signals: { stop: 'SIGKILL', kill: 'SIGKILL' },
  }).start();
}
