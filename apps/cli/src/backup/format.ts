/**
 * A backup is a zip of `manifest.json`, `tables/<name>.jsonl` and `files/<key>`. Each line of a table is a JSON array
 * of one row's values, in PostgreSQL's own text form, which every version of it reads back exactly.
 */
import { z } from 'zod';

export const FORMAT = { format: 'sheetmill-backup', version: 1 } as const;
export const MANIFEST = 'manifest.json';

export const manifestSchema = z.object({
  format: z.literal(FORMAT.format),
  version: z.int(),
  created_at: z.string(),
  /** Where its database was, so that a restore can ask it which links were revoked since. */
  source: z.union([z.object({ data_folder: z.string() }), z.object({ database: z.string() })]).optional(),
  /** The schema that the rows fit. A restore builds that one, and migrates on from there. */
  migrations: z.array(z.string()),
  /** Each after the tables that it depends on. */
  tables: z.array(
    z.object({
      name: z.string(),
      columns: z.array(z.string()),
      types: z.array(z.string()).optional(),
      rows: z.int(),
      sha256: z.string(),
    }),
  ),
  files: z.array(z.object({ key: z.string().regex(/^(inputs|results)\/[\w-]+$/), sha256: z.string() })),
});
export type Manifest = z.infer<typeof manifestSchema>;

export const tableEntry = (name: string): string => `tables/${name}.jsonl`;
export const fileEntry = (key: string): string => `files/${key}`;
