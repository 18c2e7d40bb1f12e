import { z } from 'zod';
import { STATUSES } from './status.js';

export const taskFilesSchema = z
  .object({
    tasks: z
      .array(
        z.object({
          task_id: z.uuid(),
          kind: z.string(),
          status: z.enum(STATUSES).describe('An active task must end before anything is deleted'),
          created_at: z.iso.datetime(),
          loses_undo: z.boolean().describe('It can be undone now, and could not be afterwards'),
        }),
      )
      .describe('The tasks whose files would go, oldest first'),
    extra_files: z
      .array(z.object({ field: z.string(), name: z.string() }))
      .describe('What was uploaded beside the task’s first file'),
  })
  .meta({ id: 'TaskFiles' });
export type TaskFiles = z.infer<typeof taskFilesSchema>;
