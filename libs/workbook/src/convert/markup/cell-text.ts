import { cellTooLong } from '../../errors.js';
import { MAX_CELL_CHARACTERS } from '../../limits.js';
import type { FontStyle } from '../../write/cell-style.js';
import type { TextRun } from '../target/content.js';

/** Gathers a cell's text from its pieces. */
export class CellText {
  plain = '';
  /** Once a piece has a font of its own. */
  private runs?: TextRun[];

  /** `place` names the cell if its text is too long. */
  constructor(private readonly place: () => string) {}

  add(text: string, font: FontStyle | undefined): void {
    if (this.plain.length + text.length > MAX_CELL_CHARACTERS) throw cellTooLong(this.place());
    if (font) this.runs ??= this.plain ? [{ text: this.plain }] : [];
    const last = this.runs?.at(-1);
    if (last && last.font === font) last.text += text;
    else if (text) this.runs?.push({ text, font });
    this.plain += text;
  }

  /** Gives the text, and starts anew. */
  take(): string | TextRun[] {
    const whole = this.plain && (this.runs ?? this.plain);
    [this.plain, this.runs] = ['', undefined];
    return whole;
  }
}
