import type { Backend } from './backend.js';

/** Autovacuum's default thresholds. */
const UNTIDY_TABLES = `
  SELECT relid::regclass::text AS name FROM pg_stat_all_tables
  WHERE schemaname <> 'pg_toast'
    AND (n_dead_tup > 50 + 0.2 * n_live_tup OR n_mod_since_analyze > 50 + 0.1 * n_live_tup AND relname <> 'pg_statistic')`;

const CHECKPOINT_DUE = `
  SELECT FROM pg_control_checkpoint()
  WHERE pg_current_wal_insert_lsn() - redo_lsn > 32 * 1024 * 1024`;

/** Does the work of the background processes that PGlite lacks. Clients get a turn between the steps. */
export async function tidyUp(backend: Backend): Promise<void> {
  await backend.inTurn((pglite) => pglite.exec('SELECT pg_stat_force_next_flush()'));
  const untidy = await backend.inTurn((pglite) => pglite.query<{ name: string }>(UNTIDY_TABLES));
  for (const { name } of untidy.rows) {
    await new Promise(setImmediate);
    await backend.inTurn((pglite) => pglite.exec(`VACUUM (ANALYZE) ${name}`));
  }
  await backend.inTurn(async (pglite) => {
    if ((await pglite.query(CHECKPOINT_DUE)).rows.length > 0) await pglite.exec('CHECKPOINT');
  });
}
