import { z } from 'zod';

export const pageQuery = z.object({
  page: z.coerce.number().int().min(1).max(1e9).default(1),
  page_size: z.coerce.number().int().min(1).max(500).default(50),
});
export type PageQuery = z.infer<typeof pageQuery>;

export interface Page<Item> extends PageQuery {
  items: Item[];
  total: number;
  /** True where counting stopped at `total`, and there are more. */
  total_capped?: boolean;
}

export const pageOf = <Item>(item: z.ZodType<Item>): z.ZodType<Page<Item>> =>
  z.object({
    items: z.array(item),
    total: z.int(),
    total_capped: z.boolean().optional().describe('Counting stopped at `total`, and there are more'),
    page: z.int(),
    page_size: z.int(),
  });

export const offsetOf = ({ page, page_size }: PageQuery): number => (page - 1) * page_size;
