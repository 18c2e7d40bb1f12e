/** Real servers for tests and benchmarks, each on a loopback port and in a temporary folder of its own. */
import { appendFileSync, chmodSync, chownSync, realpathSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import pg from 'pg';
import { programPath } from './programs.js';
import { cached, removeFolder, run, temporaryFolder } from './project.js';
import { acceptsConnections, freePort, Service } from './service.js';
import { succeeds } from './wait.js';

export { freePort, Service };

/** PostgreSQL refuses to run as root. */
export const UNPRIVILEGED = process.getuid?.() === 0 ? { uid: 65534, gid: 65534 } : undefined;

const LOCALE = process.platform === 'linux' ? 'C.UTF-8' : 'en_US.UTF-8';

/** Runs SQL on a connection of its own. */
export async function queryOnce<Row>(config: pg.ClientConfig, sql: string, params?: unknown[]): Promise<Row[]> {
  const client = new pg.Client(config).on('error', () => {});
  await client.connect();
  try {
    return (await client.query(sql, params)).rows as Row[];
  } finally {
    await client.end();
  }
}

/** What `initdb` leaves, which takes far longer to make than to copy. */
async function emptyCluster(initdb: string): Promise<string> {
  const { stdout } = await run(initdb, ['--version']);
  return cached(`postgres-${/\d[\d.]+/.exec(stdout)?.[0]}`, async (path) => {
    // The unprivileged user may have no way into the checkout.
    const folder = temporaryFolder('postgres');
    if (UNPRIVILEGED) chownSync(folder, UNPRIVILEGED.uid, UNPRIVILEGED.gid);
    const layout = ['--no-sync', '--auth=trust', '--username=postgres', '--encoding=UTF8', `--locale=${LOCALE}`];
    await run(initdb, [...layout, folder], { cwd: folder, ...UNPRIVILEGED });
    await run('cp', ['-R', folder, path]);
    removeFolder(folder);
  });
}

/** A benchmark gets PostgreSQL's default settings, to be fair. A test need not wait for the disk: it cuts no power. */
export async function startPostgres(): Promise<Service> {
  const initdb = realpathSync(programPath('postgres'));
  const folder = temporaryFolder('postgres');
  await run('cp', ['-R', `${await emptyCluster(initdb)}/.`, folder]);
  if (UNPRIVILEGED) await run('chown', ['-R', `${UNPRIVILEGED.uid}:${UNPRIVILEGED.gid}`, folder]);
  if (process.env.VITEST) appendFileSync(join(folder, 'postgresql.conf'), 'fsync = off\n');

  const port = await freePort();
  const url = `postgres://postgres@127.0.0.1:${port}/postgres`;
  return new Service({
    url,
    folder,
    command: [join(dirname(initdb), 'postgres'), '-D', folder, '-h', '127.0.0.1', '-p', `${port}`, '-k', ''],
    options: UNPRIVILEGED,
    isUp: () => succeeds(queryOnce({ connectionString: url }, 'SELECT 1')),
    signals: { stop: 'SIGINT', kill: 'SIGQUIT' },
  }).start();
}

/** It saves nothing, so a restart empties it. */
export async function startRedis(): Promise<Service> {
  const port = await freePort();
  return new Service({
    url: `redis://127.0.0.1:${port}`,
    folder: temporaryFolder('redis'),
    command: [programPath('redis'), '--bind', '127.0.0.1', '--port', `${port}`, '--save', ''],
    isUp: () => acceptsConnections(port),
    signals: { stop: 'SIGTERM', kill: 'SIGKILL' },
  }).start();
}

/** `site` gives what goes inside `http { }`, listening on `127.0.0.1:<port>`. */
export async function startNginx(site: (port: number) => string): Promise<Service> {
  const port = await freePort();
  const folder = temporaryFolder('nginx');
  // Started by root, its workers run as nobody.
  chmodSync(folder, 0o755);
  const spools = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((name) => `${name}_temp_path ${name};`);
  const config = `daemon off; pid nginx.pid; events {} http { access_log off; ${spools.join(' ')}\n${site(port)}\n}`;
  writeFileSync(join(folder, 'nginx.conf'), config);
  return new Service({
    url: `http://127.0.0.1:${port}`,
    folder,
    command: [programPath('nginx'), '-p', folder, '-c', 'nginx.conf', '-e', 'stderr'],
    isUp: () => acceptsConnections(port),
    signals: { stop: 'SIGTERM', kill: 'SIGTERM' },
  }).start();
}

/** SeaweedFS with one empty bucket. `env` holds the settings that make Sheetmill keep its files there. */
export async function startS3(): Promise<Service & { env: Record<string, string> }> {
  const folder = temporaryFolder('s3');
  const ports: Record<string, number> = {};
  for (const part of ['master', 'volume', 'filer', 's3']) {
    ports[`${part}.port`] = await freePort();
    ports[`${part}.port.grpc`] = await freePort();
  }
  const flags = {
    ...ports,
    dir: folder,
    ip: '127.0.0.1',
    s3: true,
    's3.port.iceberg': 0,
    's3.localSocket': join(folder, 's3.sock'),
    'filer.localSocket': join(folder, 'filer.sock'),
    'master.telemetry': false,
    'master.volumeSizeLimitMB': 1024,
    'volume.max': 32,
    'volume.minFreeSpace': '100MiB',
    'volume.preStopSeconds': 0,
  };
  const credentials = { AWS_ACCESS_KEY_ID: 'sheetmill', AWS_SECRET_ACCESS_KEY: 'only-for-tests' };
  const url = `http://127.0.0.1:${ports['s3.port']}`;
  // A file written through the filer makes the bucket, and shows that there is a volume to write to.
  const probe = `http://127.0.0.1:${ports['filer.port']}/buckets/sheetmill/probe`;
  const isOk = (method: string, body?: string): Promise<boolean> =>
    fetch(probe, { method, body }).then(
      ({ ok }) => ok,
      () => false,
    );

  const service = await new Service({
    url,
    folder,
    command: [programPath('seaweedfs'), 'server', ...Object.entries(flags).map(([name, value]) => `-${name}=${value}`)],
    options: { env: { ...process.env, ...credentials } },
    isUp: async () => (await acceptsConnections(ports['s3.port'])) && (await isOk('PUT', 'probe')) && isOk('DELETE'),
    signals: { stop: 'SIGTERM', kill: 'SIGKILL' },
  }).start();
  const env = {
    ...credentials,
    AWS_REGION: 'us-east-1',
    AWS_EC2_METADATA_DISABLED: 'true',
    SHEETMILL_S3_URL: 's3://sheetmill/files',
    SHEETMILL_S3_ENDPOINT: url,
  };
  return Object.assign(service, { env });
}
