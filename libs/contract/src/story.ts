import { z } from 'zod';
import { taskSchema } from './task.js';

export const storySchema = z
  .object({
    task: taskSchema.describe('The task that began it'),
    chapters: z
      .array(z.object({ count: z.int(), latest: taskSchema.describe('One that has not ended, or else the newest') }))
      .describe('The tasks that carried it on, by kind: a split’s sends, returns and merges'),
  })
  .meta({ id: 'Story' });
export type Story = z.infer<typeof storySchema>;
