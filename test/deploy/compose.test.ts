import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { environmentSchema, readSettings } from '#platform/settings';
import { startCluster } from '../support/cluster.js';
import { lacks, programPath } from '../support/programs.js';
import { cleanEnvironment, ROOT, run } from '../support/project.js';
import { succeeds } from '../support/wait.js';

const dockerfile = readFileSync(join(ROOT, 'Dockerfile'), 'utf8');

async function composed(env) {
  const args = ['--file', join(ROOT, 'deploy/compose.yaml'), '--env-file', '/dev/null', 'config', '--format', 'json'];
  const { stdout } = await run(programPath('compose'), args, { env: { ...cleanEnvironment(), ...env } });
  return JSON.parse(stdout).services;
}

it('has an image that does not run as root', () => {
  expect(
    dockerfile
      .split(/^FROM /m)
      .at(-1)
      .match(/^USER .*/gm),
  ).toEqual(['USER node']);
});

describe.skipIf(lacks('compose', 'postgres', 'redis'))('the Compose file', () => {
  let services, cluster;
  beforeAll(async () => {
    services = await composed({ POSTGRES_PASSWORD: 'secret' });
  });
  afterAll(() => cluster?.stop());

  it('has no default password', async () => {
    await expect(composed({ POSTGRES_PASSWORD: '' })).rejects.toThrow(/POSTGRES_PASSWORD/);
  });

  it('publishes nginx alone, and runs two workers', () => {
    expect(Object.keys(services).filter((name) => services[name].ports)).toEqual(['nginx']);
    expect(services.worker.deploy.replicas).toBe(2);
  });

  it.each(['api', 'worker'])('gives the %s valid settings, and time to drain', (role) => {
    const { command, environment, stop_grace_period } = services[role];
    expect(command).toEqual([role]);
    expect(Object.keys(environmentSchema.shape)).toEqual(expect.arrayContaining(Object.keys(environment)));
    expect(parseInt(stop_grace_period) * 1000).toBeGreaterThan(readSettings(environment).drainMs);
  });

  it('has a health check that follows the database', async () => {
    cluster = await startCluster({ workers: 0 });
    const [, , ...args] = services.api.healthcheck.test;
    const onOurPort = args.map((arg) => arg.replace('http://127.0.0.1:3000', cluster.apis[0].url));
    expect(onOurPort).not.toEqual(args);
    expect(await succeeds(run(process.execPath, onOurPort))).toBe(true);
    await cluster.postgres.kill();
    expect(await succeeds(run(process.execPath, onOurPort))).toBe(false);
  });
});
