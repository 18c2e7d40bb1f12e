import type { SplitOptions } from '#contract';

/** What a split asks of its recipients, as an answer. Null removes an option. */
export interface Asked {
  fill_in: string[] | null;
  due_date: string | null;
}

export const askedIn = ({ fill_in, due_date }: SplitOptions): Asked => ({
  fill_in: fill_in ? [fill_in].flat() : null,
  due_date: due_date ?? null,
});
