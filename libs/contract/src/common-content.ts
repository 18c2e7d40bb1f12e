import { z } from 'zod';

/** Where a part can hold something other than its own data cells. */
export const PLACES = [
  'cell',
  'formula',
  'comment',
  'text_box',
  'picture',
  'alt_text',
  'chart_text',
  'pivot_text',
  'page_header',
  'prompt',
  'list',
  'rule',
  'link',
  'name',
  'sheet_name',
  'property',
  'number_format',
  'style',
] as const;
export type Place = (typeof PLACES)[number];

export const DOUBTS = ['names_another', 'figure', 'picture', 'unknown_formula'] as const;
export type Doubt = (typeof DOUBTS)[number];

export const judgedItemSchema = z
  .object({
    id: z.string().describe('For `keep_items`. Items of one `place` that say the same have the same id, in any file'),
    place: z.enum(PLACES),
    where: z.string().describe('A cell such as `Sales!A1`, or a name'),
    text: z.string().describe('Its first 300 characters'),
    verdict: z
      .enum(['plain', 'recomputed', 'left_out', 'kept'])
      .describe('`kept`: it is doubtful, and kept on request'),
    reason: z
      .enum(DOUBTS)
      .optional()
      .describe('Why it is doubtful. One that only `names_another` part’s value still goes to that part'),
  })
  .meta({ id: 'JudgedItem' });
export type JudgedItem = z.infer<typeof judgedItemSchema>;

export const hiddenColumnSchema = z.object({
  sheet: z.string(),
  letter: z.string(),
  name: z.string().describe('Its title, or else its letter'),
  dropped: z.boolean(),
});
export type HiddenColumn = z.infer<typeof hiddenColumnSchema>;
