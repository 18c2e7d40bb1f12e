/** A typed figure that is proven to come from the table is worked out anew for each part. */
import { equalsSum, isCountBetween, namesFigure, type Span, totalLabelOf } from '#table';
import { inAscii, isRound, type Numeral } from './numerals.js';
import { DECIMAL_MARKS, type DecimalMark, type Shares, type Sums } from './sums.js';

/** A cell's text, and what stands around it. */
export interface FigureSetting {
  text: string;
  /** The cell holds one number and nothing else. */
  isAlone: boolean;
  column: number;
  /** The texts to its left and above it. */
  labels: readonly string[];
  /** It is in a total row, or was worked out by a formula. */
  isResult: boolean;
}

/** What a number's surroundings say of it. */
export interface Standing {
  /** Whatever its size. */
  isFigure: boolean;
  mayBeSum: boolean;
  isWordedCount: boolean;
}

export interface Proof extends Shares {
  numeral: Numeral;
  mark: DecimalMark;
}

function isLabelled({ start, end }: Numeral, { text, isAlone, labels }: FigureSetting): boolean {
  if (isAlone) return labels.some(namesFigure);
  const before = text.slice(0, start);
  if (/[:：=]\W{0,3}$/.test(before)) return namesFigure(before.replace(/[:：=]\W*$/, ''));
  return totalLabelOf(before)?.group === '' && text.slice(end).trim() === '';
}

export function standingOf(numeral: Numeral, setting: FigureSetting): Standing {
  const { kind, start, end, point } = numeral;
  const { text, isAlone, labels, isResult } = setting;
  const [before, after] = [text.slice(0, start), text.slice(end)];
  const isWordedCount =
    kind !== 'year' && (isAlone ? labels.some((label) => isCountBetween(label, '')) : isCountBetween(before, after));
  const isAnnounced =
    (kind !== 'year' && isLabelled(numeral, setting)) ||
    (isResult && (isAlone || kind === 'small' || kind === 'figure'));
  // In a sentence, a short or round number equals some sum too often by chance: `Pay within 30 days`.
  const isChance = (Number.isInteger(point) && Math.abs(point) < 100) || isRound(point) || after.startsWith('%');
  const isTelling = isAlone ? kind !== 'small' && kind !== 'year' : !isChance && (kind === 'figure' || kind === 'code');
  return { isFigure: isAnnounced || isWordedCount, mayBeSum: isAnnounced || isTelling, isWordedCount };
}

/** Which sum or count of the rows in `span` a number is, if that is beyond doubt. */
export function proofOf(numeral: Numeral, setting: FigureSetting, span: Span, sums: Sums): Proof | undefined {
  const { mayBeSum, isWordedCount } = standingOf(numeral, setting);
  const equal = new Map<number, Proof>();
  for (const mark of mayBeSum ? DECIMAL_MARKS : []) {
    for (const [column, shares] of sums.over(span, mark)) {
      if (!equal.has(column) && equalsSum(numeral[mark], shares.whole)) equal.set(column, { ...shares, numeral, mark });
    }
  }
  if (setting.isAlone && equal.has(setting.column)) return equal.get(setting.column);

  const rows = isWordedCount || (setting.isResult && equal.size === 0) ? sums.rowsIn(span) : undefined;
  const mark = DECIMAL_MARKS.find((each) => numeral[each] === rows?.whole);
  if (rows && mark) return { ...rows, numeral, mark };
  // Debit and credit have one sum, but not in a part.
  const [only, ...others] = [...equal.values()];
  const agree = ({ byPart }: Proof): boolean => [...byPart].every(([part, sum]) => only.byPart.get(part) === sum);
  return equal.size > 0 && only.whole !== 0 && others.every(agree) ? only : undefined;
}

export const shareOf = ({ byPart }: Proof, part: number): number => byPart.get(part) ?? 0;

/** The text with a part's own figures in it. */
export function reworded(text: string, proofs: readonly Proof[], part: number): string {
  let [shown, from] = ['', 0];
  for (const proof of proofs) {
    const { start, end } = proof.numeral;
    shown += text.slice(from, start) + spelledLike(inAscii(text.slice(start, end)), proof, shareOf(proof, part));
    from = end;
  }
  return shown + text.slice(from);
}

/** With the total's currency, separators and decimals. It has more decimals only where it needs them to be exact. */
function spelledLike(total: string, { numeral, mark, whole: sum }: Proof, value: number): string {
  const sign = mark === 'point' ? '.' : ',';
  const [, before = '', number = '', after = ''] = /^(\D*)(\d.*\d|\d)(\D*)$/s.exec(total.replace(/[-()△▲]/g, '')) ?? [];
  const separator = /\D/.exec(number.replace(sign, ''))?.[0] ?? '';
  const isRounded = Math.abs(numeral[mark] - sum) > 1e-6;
  const needed = isRounded
    ? ''
    : Math.abs(value)
        .toFixed(6)
        .replace(/^\d+\.|0+$/g, '');
  const digits = Math.abs(value).toFixed(Math.min(15, Math.max(needed.length, number.split(sign).at(1)?.length ?? 0)));
  const [whole, ...fraction] = digits.split('.');
  const minus = value < 0 && Number(digits) > 0 ? '-' : '';
  return minus + before + [whole.replace(/\B(?=(\d{3})+$)/g, separator), ...fraction].join(sign) + after;
}
