import type { Span } from '../table.js';
import { namesStatistic, namesSubtotal, totalLabelOf } from '../wording.js';
import { type Line, rowsSummedBy } from './line.js';
import type { RunningSums, SumMatch } from './running-sums.js';
import type { UsualRecord } from './usual-record.js';

/** Why a row may be a total. */
export interface TotalClue {
  /** A `weak` one counts if rows of its shape agree. A `last` one counts only where it ends the table. */
  strength: 'sure' | 'weak' | 'last';
  /** The rows that its formula or its figures add up. */
  span?: Span;
  /** It is not enough to count it by, but too much to take it for a record unasked. */
  isLikely?: boolean;
  /** It is filled like a record, and only its formula speaks for it. */
  isOnlyFormula?: boolean;
  /** Its label says that it covers only some rows. */
  isOfGroup?: boolean;
}

interface Evidence {
  line: Line;
  usual: UsualRecord;
  isShort: boolean;
  match: SumMatch | undefined;
  span: Span | undefined;
}

/** A total has a label, and perhaps one more word. */
const MOST_WORDS = 2;

/** Looks at a row as it arrives, so with the sums of the rows above it. */
export function totalClueOf(
  line: Line,
  usual: UsualRecord,
  sums: RunningSums,
  firstRow: number,
): TotalClue | undefined {
  const { row, words, figures, entries } = line;
  const labelAt = words.slice(0, MOST_WORDS + 1).findIndex(({ text }) => totalLabelOf(text));
  if (words.length > MOST_WORDS + (labelAt < 0 ? 0 : 1)) return undefined;
  const isShort = usual.isShort(line) || (words.length > 0 && usual.misfits(words[0]) && words[0] === entries[0]);
  if (line.hasDates && !isShort) return undefined;

  const summed = rowsSummedBy(line, firstRow);
  const match = figures.length > 0 ? sums.match(figures) : undefined;
  const evidence = { line, usual, isShort, match, span: summed ?? (match && { top: match.top, bottom: row - 1 }) };
  if (labelAt >= 0) return byLabel(evidence, labelAt, !!summed);
  if (summed && isShort) return { strength: 'sure', span: summed };
  if (summed && summed.top < summed.bottom && !hasKnownLabel(evidence))
    return { strength: 'sure', span: summed, isOnlyFormula: true };
  if (line.hasDates) return undefined;
  return byGroupAverage(evidence, sums) ?? byStatistic(evidence, sums) ?? byArithmetic(evidence);
}

const hasKnownLabel = ({ line, usual }: Evidence): boolean =>
  line.words.some(({ text, column }) => usual.holds(text, column));

function byLabel(
  { line, usual, isShort, match, span }: Evidence,
  labelAt: number,
  hasFormula: boolean,
): TotalClue | undefined {
  const label = line.words[labelAt];
  const group = totalLabelOf(label.text)?.group ?? '';
  const others = line.words.length - 1;
  const clue = (strength: TotalClue['strength']): TotalClue => {
    return { strength, span, isOfGroup: usual.holds(group) || namesSubtotal(label.text), isLikely: true };
  };
  if (hasFormula || (match && (isShort || others === 0 || match.terms > 1))) return clue('sure');
  if (line.hasDates || others > 1) return undefined;
  // Without figures, `Region | Total` heads a summary, and `Total: 1,010` is a note.
  if (line.figures.length === 0 && (labelAt > 0 || group !== '')) return undefined;
  if (group !== '') {
    if (usual.holds(group) && (isShort || others === 0)) return clue('sure');
    return isShort && others === 0 ? clue('weak') : undefined;
  }
  if (isShort || (others === 0 && namesSubtotal(label.text))) return clue('sure');
  // A row as full as any other may be data: a brand called Total, or a category in a statistic.
  return others === 0 && line.figures.length > 0 ? clue('last') : undefined;
}

/** A word such as `Average`, perhaps beside its group's name, with the averages of the rows since the last break. */
function byGroupAverage({ line, usual }: Evidence, sums: RunningSums): TotalClue | undefined {
  const [label, ...others] = line.words.filter(({ text }) => !usual.holds(text));
  const isLabelled = line.words.some((word) => word === label && namesStatistic(word.text)) && others.length === 0;
  const top = isLabelled ? sums.averagedFrom(line.figures) : undefined;
  if (top === undefined) return undefined;
  return { strength: 'sure', span: { top, bottom: line.row - 1 }, isOfGroup: line.words.length > 1 };
}

/** An average, a least or greatest value, or a count, under a label that no record could have. */
function byStatistic({ line, usual, isShort }: Evidence, sums: RunningSums): TotalClue | undefined {
  const { words, figures } = line;
  if (words.length !== 1 || figures.length === 0 || usual.isUnknown) return undefined;
  const [label] = words;
  const found = figures.map((figure) => sums.statisticOf(figure));
  if (namesStatistic(label.text)) {
    const isProven = found.includes('average');
    return isProven || (isShort && !usual.holds(label.text)) || found.every(Boolean) ? { strength: 'last' } : undefined;
  }
  if (!isShort || !found.every(Boolean) || usual.holds(label.text)) return undefined;
  if (usual.isUnlike(label) || (found.includes('average') && usual.isNewCategory(label))) return { strength: 'last' };
  return found.includes('average') ? { strength: 'weak', isLikely: true } : undefined;
}

/** 30 under 10 and 20 may well be a record's amount. 25,221 under six others that add up to it is none. */
function byArithmetic(evidence: Evidence): TotalClue | undefined {
  const { line, usual, isShort, match, span } = evidence;
  if (!match) return undefined;
  const { terms, digits, columns } = match;
  const isKnown = hasKnownLabel(evidence);
  const isLikely = terms > 1 && digits >= 4;
  if (isShort) {
    const isTelling = terms + digits >= (line.words.some((word) => usual.isUnlike(word)) ? 4 : 5);
    if (terms > 1 && !isKnown && isTelling) return { strength: 'sure', span };
    return { strength: 'weak', span, isLikely: isLikely || (terms > 1 && !isKnown) };
  }
  // Arithmetic alone makes no total of a row that is filled like its neighbours, unless it cannot be chance.
  if (line.words.length > 1 || isKnown || 2 * columns < line.figures.length) return undefined;
  if (columns > 1 && terms > 2 && digits >= 6) return { strength: 'sure', span };
  return isLikely ? { strength: 'weak', span, isLikely } : undefined;
}
