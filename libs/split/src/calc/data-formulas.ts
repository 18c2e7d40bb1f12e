import { type Area, cellArea, encloses, type Token } from '#workbook';
import { UNSURE } from '../plan/lookups.js';
import type { CommonItem } from '../privacy/common-item.js';
import { literalsIn } from '../privacy/literals.js';
import { type ExactLookup, exactLookupsIn, idOfLookup } from '../source/formulas/lookups.js';
import type { Read } from '../source/formulas/reads.js';
import type { FormulaShape } from '../source/formulas/shape.js';
import type { PerRow } from '../survey/per-row.js';
import type { CalculatedSheet } from './calculation.js';
import type { SheetInPart } from './sheet-in-part.js';

/** What holds for a shape in every row and part. */
interface ShapeReads {
  shape: FormulaShape;
  /** What it reads through names and tables, but for its own row. Undefined if it can never stay live. */
  named: Read[] | undefined;
  /** For each reference, its sheet's id. */
  sheets: string[];
  readsSides: boolean;
  /** As `$E$3:INDEX(E7,1)` does, it also reads the cells between its references. */
  joinsEnds: boolean;
  /** For what was typed into it. */
  item: CommonItem | undefined;
  lookups: FollowedLookup[];
  /** For each reference: whether only the row that a look-up finds is read of it. */
  isSearched: boolean[];
  /** For each reference: the rows that it had first, and where they land in each part. */
  landings: (Landings | undefined)[];
}

interface Landings {
  area: Area;
  byPart: Map<SheetInPart, Area | undefined>;
}

type FollowedLookup = ExactLookup & { found: PerRow };

/**
 * A data row shows the same values in its part as in the source, also after a recalculation. So its formula stays
 * only if the part has every cell that it reads, unchanged.
 */
export class DataFormulas {
  /** After `land`: the formula's row numbers in the part. */
  readonly landed: number[] = [];
  /** The columns in which the current row was given a merged cell's value. They were blank in the source. */
  filledColumns: readonly number[] = [];
  private readonly byColumn: (ShapeReads | undefined)[] = [];
  /** The areas in which a data row may lack cells. */
  private readonly sides: Pick<Area, 'left' | 'right'>[];

  constructor(
    private readonly sheet: CalculatedSheet,
    withheldColumns: ReadonlySet<number>,
  ) {
    const { cleared, pinned, dealt } = sheet.frame;
    const areas = [...cleared, ...pinned].filter(({ top, bottom }) => top <= dealt.last && dealt.first <= bottom);
    this.sides = [...areas, ...[...withheldColumns].map((column) => ({ left: column, right: column }))];
  }

  /** The quick way, for a formula whose spelling stays but for its row numbers. False if it must become its value. */
  land(shape: FormulaShape, column: number, row: number, newRow: number, part: SheetInPart): boolean {
    let verdict = this.byColumn[column];
    if (verdict?.shape !== shape) verdict = this.byColumn[column] = this.judge(shape, row, part);
    if (!verdict.named || !part.admits(verdict.item)) return false;
    for (const read of verdict.named) if (!part.keeps(read)) return false;

    for (const lookup of verdict.lookups) if (!findsItsRow(lookup, row, part)) return false;
    if (verdict.joinsEnds && !this.keepsAll(shape.currentTokens(), row, part)) return false;
    const { references, rows } = shape;
    for (let nth = 0; nth < references.length; nth++) {
      const { top, bottom } = references[nth];
      const sheet = verdict.sheets[nth];
      if (this.filledColumns.length > 0 && this.readsFilled({ sheet, area: shape.areaOf(references[nth]) }, row))
        return false;
      if (top >= 0 && rows[top] === row && rows[bottom] === row && sheet === this.sheet.id && !verdict.readsSides) {
        this.landed[top] = this.landed[bottom] = newRow;
        continue;
      }
      const landing = landingOf(verdict, nth, part);
      if (!landing) return false;
      if (top >= 0) [this.landed[top], this.landed[bottom]] = [landing.top, landing.bottom];
    }
    return true;
  }

  /** The general way. Gives the `<f>` element, unless it must become its value. */
  rewrite(tokens: readonly Token[], fills: Area | undefined, row: number, part: SheetInPart): string | undefined {
    const lookups = this.lookupsIn(tokens, row, part);
    if (!lookups.every((lookup) => findsItsRow(lookup, row, part))) return undefined;
    const others = tokens.filter((token) => !isSearchedBy(lookups, token));
    if (!this.keepsAll(others, row, part) || (fills && !part.rows.holds(fills))) return undefined;
    return part.admitsFormula(tokens) ? part.formulaXml(tokens, row, fills) : undefined;
  }

  private keepsAll(tokens: readonly Token[], row: number, part: SheetInPart): boolean {
    return !!this.readsOf(tokens, row, part)?.every((read) => part.keeps(read) && !this.readsFilled(read, row));
  }

  private readsFilled({ sheet, area }: Read, row: number): boolean {
    return sheet === this.sheet.id && this.filledColumns.some((column) => encloses(area, cellArea(row, column)));
  }

  /** Those into sheets of which a part has only some rows. */
  private lookupsIn(tokens: readonly Token[], row: number, { figures }: SheetInPart): FollowedLookup[] {
    const { id, rowsFound } = this.sheet;
    return (rowsFound?.size ? exactLookupsIn(tokens, id, row, figures.names) : []).flatMap((lookup) => {
      const found = rowsFound?.get(idOfLookup(lookup));
      return found ? { ...lookup, found } : [];
    });
  }

  private judge(shape: FormulaShape, row: number, part: SheetInPart): ShapeReads {
    const tokens = shape.currentTokens();
    const lookups = this.lookupsIn(tokens, row, part);
    const isOwn = (token: Token): boolean => token.kind === 'reference' && !token.qualifier?.foreign;
    const isSearched = tokens.filter(isOwn).map((token) => isSearchedBy(lookups, token));
    // OFFSET goes by the reference that follows it.
    const others = tokens.filter(
      (token, at) => !isSearchedBy(lookups, token) && (!isOwn(token) || /OFFSET\($/i.test(tokens[at - 1]?.text ?? '')),
    );
    const reads = this.readsOf(others, 0, part);
    const isAside = (area: Area): boolean =>
      this.sides.some(({ left, right }) => left <= area.right && area.left <= right);
    const isOwnRow = ({ sheet, area }: Read): boolean => area.top === 0 && sheet === this.sheet.id && !isAside(area);
    const named = reads?.filter((read) => !isOwnRow(read));
    const sheets = shape.references.map(({ sheet }) => sheet?.toLowerCase() ?? this.sheet.id);
    const readsSides = shape.references.some(({ reference }) => isAside(reference));
    const item = part.items?.formulas.size ? part.items.formulas.get(literalsIn(shape.tokens)) : undefined;
    return {
      shape,
      sheets,
      readsSides,
      joinsEnds: tokens.some(({ text }) => text === ':'),
      item,
      lookups,
      isSearched,
      landings: [],
      named: named?.some(({ area }) => area.top === 0) ? undefined : named,
    };
  }

  private readsOf(tokens: readonly Token[], row: number, { figures }: SheetInPart): Read[] | undefined {
    const reads = figures.names.readsOf(tokens, this.sheet.id, row);
    // A part may show the rows that a filter hid.
    const countsShownRows =
      !this.sheet.isCommon &&
      this.sheet.layout.filtered.length > 0 &&
      tokens.some((token) => token.kind === 'function' && /^(SUBTOTAL|AGGREGATE)$/.test(token.name));
    const moves = reads?.byPosition && !this.sheet.isCommon;
    return moves || countsShownRows ? undefined : reads?.areas;
  }
}

/** Undefined where the part lacks some of its cells. A look-up's range is the same in every row, so it is asked once. */
function landingOf(
  { shape, sheets, isSearched, landings }: ShapeReads,
  nth: number,
  part: SheetInPart,
): Area | undefined {
  const [sheet, area] = [sheets[nth], shape.areaOf(shape.references[nth])];
  const known = landings[nth];
  const isAsBefore = known?.area.top === area.top && known.area.bottom === area.bottom;
  if (isAsBefore && known.byPart.has(part)) return known.byPart.get(part);
  const landing =
    isSearched[nth] || part.keeps({ sheet, area }) ? part.neighbours.get(sheet)?.rows.area(area) : undefined;
  if (!known) landings[nth] = { area, byPart: new Map([[part, landing]]) };
  else if (isAsBefore) known.byPart.set(part, landing);
  return landing;
}

const isSearchedBy = (lookups: readonly ExactLookup[], token: Token): boolean =>
  lookups.some(({ ranges }) => ranges.has(token));

/** What is nowhere in the source is nowhere in the part. Anything else must be in a row that the part has, unchanged. */
function findsItsRow({ found, ranges }: FollowedLookup, row: number, part: SheetInPart): boolean {
  const at = found.at(row);
  for (const { sheet, area } of ranges.values()) {
    if (at === UNSURE || !part.neighbours.get(sheet)?.rows.area(area)) return false;
    if (at > 0 && !part.keeps({ sheet, area: { ...area, top: at, bottom: at } })) return false;
  }
  return true;
}
