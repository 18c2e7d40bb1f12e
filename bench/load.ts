import { type Cluster, startCluster } from '../test/support/cluster.js';
import { User } from '../test/support/user.js';
import type { Finding } from './load/figures.js';
import { recovery } from './load/recovery.js';
import { commitToClient, idleStreams, stalledClients } from './load/streams.js';
import { intakeWhileBusy, throughput } from './load/tasks.js';
import { printTable } from './support/figures.js';

type Measure = (cluster: Cluster, admin: User) => Promise<Finding[]>;

const env = {
  SHEETMILL_ADMIN_KEY: 'admin-key-only-for-the-benchmark',
  SHEETMILL_CONCURRENCY: '2',
  // All the load comes from one address.
  SHEETMILL_GUESTS_PER_MINUTE: '100000',
};

const rowOf = ({ what, value, unit, under }: Finding): Record<string, string> => ({
  Case: what,
  Measured: `${Number(value.toPrecision(3))} ${unit}`,
  Aim: under === undefined ? '' : `under ${Math.round(under)}${value < under ? '' : ': MISSED'}`,
});

/** Each measure gets a fresh cluster: one API and one worker, on PostgreSQL and Redis. */
async function report(title: string, measures: Measure[]): Promise<void> {
  const findings: Finding[] = [];
  for (const measure of measures) {
    const cluster = await startCluster({ env });
    try {
      findings.push(...(await measure(cluster, await User.at(cluster.apis[0].url, env.SHEETMILL_ADMIN_KEY))));
    } finally {
      await cluster.stop();
    }
  }
  printTable(title, findings.map(rowOf));
}

export const run = (): Promise<void> =>
  report('Load on one API process', [idleStreams, commitToClient, stalledClients, intakeWhileBusy, throughput]);

export const runRecovery = (): Promise<void> => report('Recovery from faults', [recovery]);
