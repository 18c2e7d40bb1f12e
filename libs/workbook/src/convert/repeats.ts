const ROW_OR_CELL = /<table:table-(row|cell)\b([^<>]*)>/g;

/** How many filled cells OpenDocument content stands for. One tag can repeat a value over the whole sheet. */
export function filledCellsIn(content: string): number {
  let cells = 0;
  let rowRepeats = 1;
  for (const [, kind, attributes] of content.matchAll(ROW_OR_CELL)) {
    const repeats = Number(/-repeated\s*=\s*["'](\d+)/.exec(attributes)?.[1] ?? 1);
    if (kind === 'row') rowRepeats = repeats;
    else if (attributes.includes('value-type')) cells += rowRepeats * repeats;
  }
  return cells;
}
