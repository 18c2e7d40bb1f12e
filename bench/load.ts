import { startCluster } from '../test/support/cluster.js';
import { User } from '../test/support/user.js';
import { commitToClient, idleStreams, stalledClients } from './load/streams.js';
import { intakeWhileBusy, throughput } from './load/tasks.js';

const env = {
  SHEETMILL_ADMIN_KEY: 'admin-key-only-for-the-benchmark',
  SHEETMILL_CONCURRENCY: '2',
  // All the load comes from one address.
  SHEETMILL_REQUESTS_PER_SECOND: '100000',
  SHEETMILL_GUESTS_PER_MINUTE: '100000',
};

/** One API process under load, on PostgreSQL and Redis. Each case gets a fresh cluster. */
export async function run(): Promise<void> {
  for (const measure of [idleStreams, commitToClient, stalledClients, intakeWhileBusy, throughput]) {
    const cluster = await startCluster({ env });
    try {
      const findings = await measure(cluster, await User.at(cluster.apis[0].url, env.SHEETMILL_ADMIN_KEY));
      for (const { what, value, unit, under } of findings) {
        const verdict = under === undefined ? '' : ` (${value < under ? 'under' : 'MISSES'} ${Math.round(under)})`;
        console.log(`${what}: ${Number(value.toPrecision(3))} ${unit}${verdict}`);
      }
    } finally {
      await cluster.stop();
    }
  }
}
