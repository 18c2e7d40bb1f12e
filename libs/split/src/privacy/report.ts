import { type JobContext, type JudgedItem, text } from '#contract';

const NAMED_AT_MOST = 20;
const LONGEST_EXCERPT = 60;

function quoteOf(words: string): string {
  const characters = Array.from(words.replace(/\s+/g, ' ').trim());
  return characters.slice(0, LONGEST_EXCERPT).join('') + (characters.length > LONGEST_EXCERPT ? '…' : '');
}

/** Names the doubtful items in the task's details, whether they were left out or kept. */
export function reportDoubts(items: readonly JudgedItem[], warn: JobContext['warn']): void {
  for (const verdict of ['left_out', 'kept'] as const) {
    const all = items.filter((item) => item.verdict === verdict);
    const named = all.slice(0, NAMED_AT_MOST).map(({ place, where, text: words }) => {
      return { code: place, where, quote: quoteOf(words) };
    });
    if (all.length > 0) warn(text(`doubtful_${verdict}`, { items: named, count: all.length }));
  }
}
