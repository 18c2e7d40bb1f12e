import { z } from 'zod';
import { STATUSES } from './status.js';

const moment = z.union([z.iso.datetime({ offset: true }), z.iso.date()]);

export const historyFilter = z.object({
  status: z.enum(STATUSES).optional(),
  kind: z.string().max(63).optional(),
  owner: z.string().max(200).optional().describe('The owner’s name, as in `created_by`'),
  dataset: z.string().max(63).optional(),
  q: z.string().max(200).optional().describe('Part of the file name, in any letter case'),
  from: moment.optional().describe('Created at or after this moment, or on or after this day in UTC'),
  to: moment.optional().describe('Created at or before this moment, or on or before this day in UTC'),
});
export type HistoryFilter = z.infer<typeof historyFilter>;
