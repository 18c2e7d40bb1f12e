import { z } from 'zod';

const title = z.string().max(1000);
const digests = z.array(z.string().regex(/^[\da-f]{16}$/)).max(10_000);
const flag = z.literal(true).optional();
const columns = z
  .array(
    z.strictObject({
      letter: z.string().max(3),
      title,
      parent: title.optional().describe('The title above it, where its own is not the only one'),
      hidden: flag,
      left_out: flag.describe('No part got it, so none gets it again'),
    }),
  )
  .max(16_384);

/** The file that a recipe was made for, as far as its answers depend on it. */
export const madeForSchema = z.strictObject({
  sheet: title.optional().describe('The sheet that was split'),
  sheets: z.array(title).max(10_000).describe('Every visible sheet'),
  columns,
  others: z
    .array(z.strictObject({ sheet: title, kept: flag.describe('Whole or recomputed, and not split'), columns }))
    .max(10_000)
    .optional()
    .describe('The other sheets that the parts got'),
  recipients: z
    .array(z.enum(['email', 'password', 'group']))
    .optional()
    .describe('It came with a list of recipients, which gave these'),
  surroundings: digests.optional().describe('Stand for the blocks around the table that were kept'),
  namesakes: digests.optional().describe('Stand for the people of one name who were kept together'),
});
export type MadeFor = z.infer<typeof madeForSchema>;

/** What a finished split leaves for a recipe, in its list `basis`. */
export interface RecipeBasis {
  made_for: MadeFor;
  /** The doubtful items that it kept. */
  keep_items: string[];
}

export const recipeName = z
  .string()
  .trim()
  .min(1)
  .max(100)
  .regex(/^(?!\.+$)[^\p{Cc}\p{Cs}]+$/u, 'A name has no control characters, and is not only dots');
