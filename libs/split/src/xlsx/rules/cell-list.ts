import { text } from '#contract';
import { type Area, encodeCellText, formatReference, overlaps, sheetQualifier, type Token } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import type { NameDefinition } from '../../source/defined-names.js';
import type { SheetLayout } from '../../source/layout.js';
import type { FilledCell } from '../cells/cell-values.js';
import { spelled } from '../formula-scope.js';
import type { PackedSheet } from '../part.js';
import type { SourceBook } from '../source-book.js';
import { isCall, referencesIn, spellOut } from './list-formula.js';
import type { ListRange } from './list-sheets.js';
import { mapRuleFormula, type RulePlace } from './rule-formula.js';
import type { Rule } from './rule.js';

/** Excel's limit for a list that is typed into its rule. */
const LONGEST_TYPED_LIST = 255;

/**
 * A drop-down list whose entries are in cells that a part may lack. It is carried as a typed list where that can say the
 * same, and otherwise on a hidden sheet that holds nothing else.
 */
export class CellList {
  /** Known once the cells are loaded. */
  entries?: CommonItem;

  private constructor(
    private readonly tokens: Token[],
    private readonly ranges: ListRange[],
    validated: Area[],
    layout: SheetLayout,
    private readonly source: SourceBook,
  ) {
    source.common.addLater(() => {
      const used = this.usedRanges;
      const text = used.flatMap(({ cells }) => cells().map((cell) => cell.text)).join('\n');
      const settings = [...new Set(used.flatMap(({ sheet, name }) => [sheet, name?.name ?? '']))].join('\n');
      this.entries = source.common.addOn(layout, validated, { place: 'list', text, settings, figures: 'own' });
    });
  }

  static of(rule: Rule, validated: Area[], layout: SheetLayout, source: SourceBook): CellList | undefined {
    const own = layout.sheet.name;
    const tokens = spellOut([...rule.formulas.values()].at(0) ?? [], own, source.names);
    const rangesOf = (formula: Token[], name?: NameDefinition): ListRange[] =>
      referencesIn(formula).flatMap(({ qualifier, reference: area }) => {
        const sheet = source.workbook.sheets.find((entry) => sameName(entry.name, qualifier?.sheet ?? own))?.name;
        if (!sheet || !mayBeLost(sheet, area, source)) return [];
        return { sheet, area, name, cells: source.values.request(sheet, area) };
      });

    // A dependent list, such as INDIRECT(A2), shows the range whose name was chosen in another list.
    const names = tokens.some((token) => isCall(token, 'INDIRECT')) ? source.names.all : [];
    const named = names.filter(({ sheet, tokens: meaning }) => sheet === undefined && meaning.length === 1);
    const ranges = [...rangesOf(tokens), ...named.flatMap((name) => rangesOf(name.tokens, name))];
    return ranges.length > 0 ? new CellList(tokens, ranges, validated, layout, source) : undefined;
  }

  needsCarrying(sheet: PackedSheet): boolean {
    return this.lostRanges(sheet).length > 0;
  }

  /** The list's formula in a part that lacks its cells. */
  carry(placement: RulePlace, sheet: PackedSheet): string | undefined {
    const { part, formulas } = sheet;
    const lost = this.lostRanges(sheet);
    const typed = this.tokens.length === 1 && lost.length === 1 ? typedList(lost[0].cells()) : undefined;
    const isTaken = ({ sheet: name }: ListRange): boolean => part.copiesOf(name).length > 0 || part.hasTab(name);
    if (typed || lost.some(isTaken)) return typed;

    const tokens = this.tokens.map((token) => {
      if (token.kind !== 'reference' || !token.qualifier) return token;
      const { sheet: name, foreign } = token.qualifier;
      return foreign || formulas.sheet(name) ? token : spelled(sheetQualifier(name) + formatReference(token.reference));
    });
    const formula = mapRuleFormula(tokens, placement, sheet);
    if (formula === undefined || lost.length === 0) return formula;
    for (const range of lost) part.listSheets.add(range);
    this.source.omissions.warn(text('list_sheets_added', { sheets: [...new Set(lost.map((range) => range.sheet))] }));
    return formula;
  }

  /** Of the workbook's names, a dependent list can reach only those that some list offers. */
  private get usedRanges(): ListRange[] {
    return this.ranges.filter(({ name }) => !name || this.source.values.hasText(name.name));
  }

  private lostRanges({ formulas }: PackedSheet): ListRange[] {
    return this.usedRanges.filter(({ sheet, area }) => !formulas.sheet(sheet)?.rows.area(area));
  }
}

const sameName = (one: string, other: string): boolean => one.toLowerCase() === other.toLowerCase();

function mayBeLost(sheet: string, area: Area, { parts }: SourceBook): boolean {
  return parts.some((part) => {
    const output = part.find(({ layout }) => layout.sheet.name === sheet);
    return !output || output.rows.cleared.some((gone) => overlaps(gone, area));
  });
}

/** A typed list trims its entries and reads `007` or `1-2` as a number, so entries like those cannot be typed. */
function typedList(cells: FilledCell[]): string | undefined {
  const canBeTyped = ({ text: shown, number }: FilledCell): boolean =>
    number === undefined ? /^\p{L}(?:[^,"\n]*[^,"\s])?$/u.test(shown) : shown === String(number);
  if (cells.length === 0 || cells.length > LONGEST_TYPED_LIST || !cells.every(canBeTyped)) return undefined;
  const entries = cells.map((cell) => cell.text).join(',');
  return entries.length <= LONGEST_TYPED_LIST && encodeCellText(entries) === entries ? `"${entries}"` : undefined;
}
