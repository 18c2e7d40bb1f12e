import {
  type Area,
  columnLetters,
  escapeText,
  formatReference,
  isWellQuoted,
  LAST_ROW,
  type Reference,
  type Token,
} from '#workbook';

const DIGIT_ZERO = 0x30;

/** A reference of a shape. `top` and `bottom` say where its row numbers are in `rows`; -1 for whole columns. */
export interface ShapeReference {
  sheet: string | undefined;
  reference: Reference;
  top: number;
  bottom: number;
}

/**
 * A formula without its row numbers. A column of formulas nearly always has one shape, so it is tokenized once, and
 * each further cell costs a comparison of bytes.
 */
export class FormulaShape {
  readonly references: ShapeReference[] = [];
  /** The XML before, between and after the row numbers. */
  readonly pieces: Buffer[];
  /** Of all the pieces. */
  readonly length: number;
  /** The row numbers of the cell that was looked at last. */
  readonly rows: number[] = [];
  readonly hasRange: boolean;
  /** It names a sheet, a table or a defined name. */
  readonly namesOthers: boolean;
  /** It names a sheet in a way that cannot be copied as it stands, even into a part whose sheets keep their names. */
  readonly needsRespelling: boolean;

  /** `xml` is the formula as the file has it, whose way of escaping quotes the pieces follow. */
  constructor(
    readonly tokens: readonly Token[],
    xml: string,
  ) {
    const texts = [''];
    const write = (text: string): void => void (texts[texts.length - 1] += text);
    for (const token of tokens) {
      if (token.kind !== 'reference' || token.qualifier?.foreign) {
        write(token.text);
        continue;
      }
      const { reference, qualifier } = token;
      const { shape, fixed } = reference;
      const corner = (column: 'left' | 'right', row: 'top' | 'bottom'): number => {
        if (shape !== 'rows') write((fixed[column] ? '$' : '') + columnLetters(reference[column]));
        if (shape === 'columns') return -1;
        write(fixed[row] ? '$' : '');
        texts.push('');
        return this.rows.push(reference[row]) - 1;
      };
      write(qualifier?.text ?? '');
      const top = corner('left', 'top');
      if (shape !== 'cell') write(':');
      const bottom = shape === 'cell' ? top : corner('right', 'bottom');
      this.references.push({ sheet: qualifier?.sheet, reference, top, bottom });
    }
    this.hasRange = this.references.some(({ reference }) => reference.shape === 'range');
    this.namesOthers = tokens.some(
      (token) => token.kind === 'name' || token.kind === 'table' || ('qualifier' in token && !!token.qualifier),
    );
    this.needsRespelling = tokens.some(
      (token) =>
        'qualifier' in token && !!token.qualifier && (token.kind !== 'reference' || !isWellQuoted(token.qualifier)),
    );
    this.pieces = texts.map((text) => Buffer.from(escapedLike(xml, text)));
    this.length = this.pieces.reduce((sum, piece) => sum + piece.length, 0);
  }

  /** Whether these bytes are a formula of this shape. If so, `rows` now holds their row numbers. */
  matches(bytes: Buffer, start: number, end: number): boolean {
    const { pieces, rows } = this;
    let at = start;
    for (let nth = 0; ; nth++) {
      const piece = pieces[nth];
      for (let offset = 0; offset < piece.length; offset++) if (bytes[at++] !== piece[offset]) return false;
      if (nth === rows.length) return at === end;
      let row = 0;
      for (let digit; (digit = bytes[at] - DIGIT_ZERO) >= 0 && digit <= 9; at++) row = row * 10 + digit;
      if (row < 1 || row > LAST_ROW) return false;
      rows[nth] = row;
    }
  }

  areaOf({ reference, top, bottom }: ShapeReference): Area {
    if (top < 0) return reference;
    const [from, to] = [this.rows[top], this.rows[bottom]];
    return { top: Math.min(from, to), left: reference.left, bottom: Math.max(from, to), right: reference.right };
  }

  /** The tokens of the cell that was looked at last. */
  currentTokens(): Token[] {
    let nth = 0;
    return this.tokens.map((token) => {
      if (token.kind !== 'reference' || token.qualifier?.foreign) return token;
      const reference = { ...token.reference, ...this.areaOf(this.references[nth++]) };
      return { ...token, reference, text: (token.qualifier?.text ?? '') + formatReference(reference) };
    });
  }
}

function escapedLike(xml: string, text: string): string {
  let escaped = escapeText(text);
  if (xml.includes('&quot;')) escaped = escaped.replaceAll('"', '&quot;');
  if (xml.includes('&apos;')) escaped = escaped.replaceAll("'", '&apos;');
  return escaped;
}
