import { z } from 'zod';
import { pageQuery } from './page.js';
import { STATUSES } from './status.js';

const moment = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

export const historyFilter = z.object({
  status: z.enum(STATUSES).optional(),
  kind: z.string().max(63).optional(),
  owner: z.string().max(200).optional().describe('The owner’s name, as in `created_by`'),
  dataset: z.string().max(63).optional(),
  error_code: z.string().max(63).optional(),
  q: z.string().max(200).optional().describe('Part of the file name, in any letter case'),
  from: moment.optional().describe('Created at or after this moment, or on or after this day in UTC'),
  to: moment.optional().describe('Created at or before this moment, or on or before this day in UTC'),
});
export type HistoryFilter = z.infer<typeof historyFilter>;

export const historyQuery = historyFilter.extend(pageQuery.shape);
export type HistoryQuery = z.infer<typeof historyQuery>;

export const overviewQuery = z.object({
  days: z.coerce.number().int().min(1).max(366).default(14).describe('Today, and the days before it'),
  utc_offset: z.coerce
    .number()
    .int()
    .min(-720)
    .max(840)
    .default(0)
    .describe('Where days begin, in minutes east of UTC'),
});
export type OverviewQuery = z.infer<typeof overviewQuery>;

const spread = z.object({ median: z.number(), p95: z.number() });

export const overviewSchema = z
  .object({
    days: z
      .array(z.object({ day: z.iso.date(), tasks: z.partialRecord(z.enum(STATUSES), z.int()) }))
      .describe('The tasks created on each day, by their present status'),
    times: z
      .array(z.object({ kind: z.string(), tasks: z.int(), waited_seconds: spread, ran_seconds: spread }))
      .describe('Of the latest 10,000 tasks that ran to an end: the wait for the first run, and the last run'),
    errors: z
      .array(z.object({ code: z.string(), tasks: z.int(), latest_message: z.string() }))
      .describe('The commonest first'),
    queue: z.object({
      queued: z.int(),
      running: z.int(),
      action_required: z.int(),
      longest_wait_seconds: z.number().describe('Among the queued tasks'),
    }),
    workers: z.array(z.object({ id: z.string(), concurrency: z.int(), started_at: z.iso.datetime() })),
    disk: z.object({
      file_bytes: z.int().describe('Uploads and results that have not expired'),
      database_bytes: z.int(),
      free_bytes: z.int().nullable().describe('Where the files are; null for a bucket'),
    }),
  })
  .meta({ id: 'Overview' });
export type Overview = z.infer<typeof overviewSchema>;
