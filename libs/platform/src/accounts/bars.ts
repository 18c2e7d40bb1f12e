import { type Need, type Sql } from '#contract';
import { storable } from '../database/jsonb.js';

/** The owner of the tasks that the admin key starts. */
export const ADMIN_KEY_ID = 'admin';

/** Why someone may not do a thing. */
export type Bar = 'disabled' | 'no_access';

/** Without a need, it asks only that the owner's account is not disabled. */
export interface AccessRequest {
  ownerId: string;
  need?: Need;
}

/**
 * What bars each request as of now, or null, in one query. A dataset without a list is open to everyone. An import
 * shows stored values in its review and its failures, so an importer must also be a reader.
 */
export async function barsTo(sql: Sql, requests: readonly AccessRequest[]): Promise<(Bar | null)[]> {
  if (requests.length === 0) return [];
  const rows = await sql.query<{ bar: Bar | null }>(
    `SELECT CASE
       WHEN disabled THEN 'disabled'
       WHEN role = 'admin' OR owner_id = '${ADMIN_KEY_ID}' THEN NULL
       WHEN action = 'administer' OR NOT owner_id = ANY(readers) OR (action = 'import' AND NOT owner_id = ANY(importers))
         THEN 'no_access'
     END AS bar
     FROM unnest($1::text[], $2::text[], $3::text[]) WITH ORDINALITY request (owner_id, action, dataset, position)
     LEFT JOIN accounts ON accounts.id::text = owner_id
     LEFT JOIN access_rules USING (dataset)
     ORDER BY position`,
    [
      requests.map(({ ownerId }) => ownerId),
      requests.map(({ need }) => need?.action ?? null),
      requests.map(({ need }) => (need && 'dataset' in need ? storable(need.dataset) : null)),
    ],
  );
  return rows.map(({ bar }) => bar);
}

export const barTo = async (sql: Sql, request: AccessRequest): Promise<Bar | null> => (await barsTo(sql, [request]))[0];
