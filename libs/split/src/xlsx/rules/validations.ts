import { type Area, childrenOf, decodeCellText, type XmlElement } from '#workbook';
import type { CommonItem } from '../../privacy/common-item.js';
import { numbersIn, textsIn } from '../../privacy/literals.js';
import { numeralsIn } from '../../privacy/numerals.js';
import type { SheetLayout } from '../../source/layout.js';
import { listOf, present, withAttributes } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import type { Feature, PackedSheet } from '../part.js';
import { areasOf, withAreas } from '../sheet/ranges.js';
import type { SourceBook } from '../source-book.js';
import { CellList } from './cell-list.js';
import { Rule } from './rule.js';

interface Validation {
  from: Area[];
  rewrite: (to: Area[], sheet: PackedSheet) => XmlElement | undefined;
}

const MESSAGES = [
  ['promptTitle', 'prompt'],
  ['errorTitle', 'error'],
];

/** What a validation says when its cell is chosen, and when it refuses an entry. Either may repeat the rule's limits. */
function messagesOf(rule: Rule, from: Area[], layout: SheetLayout, { common }: SourceBook): [string[], CommonItem][] {
  const limits = new Set(
    numeralsIn(rule.settings.replaceAll(',', '\n'))
      .map(({ point }) => point)
      .filter(Number.isFinite),
  );
  // A limit of 0.25 is spoken of as 25%.
  for (const limit of numbersIn(rule.tokens)) limits.add(100 * Number(limit));
  return MESSAGES.map((names) => {
    const text = decodeCellText(names.flatMap((name) => rule.xml.attributes[name] || []).join('\n'));
    const numerals = numeralsIn(text).filter(({ point, comma }) => !limits.has(point) && !limits.has(comma));
    return [names, common.addOn(layout, from, { place: 'prompt', text, numerals })];
  });
}

function prepareValidation(xml: XmlElement, layout: SheetLayout, source: SourceBook): Validation {
  const { common, omissions } = source;
  const [rule, from] = [new Rule(xml), areasOf(xml)];
  const isList = xml.attributes.type === 'list';
  const entries = textsIn(rule.tokens).join('\n').replaceAll(',', '\n');
  // Its commas cut an amount to pieces, which can still be read.
  const amounts = textsIn(rule.tokens)
    .join()
    .match(/\d{1,3}(?:,\d{3})+/g)
    ?.join('\n');
  const typed = common.addOn(
    layout,
    from,
    isList
      ? { place: 'list', text: entries, figures: 'own', settings: amounts }
      : { place: 'rule', text: '', settings: rule.settings },
  );
  const list = isList ? CellList.of(rule, from, layout, source) : undefined;
  const messages = messagesOf(rule, from, layout, source);

  const ruleIn: Validation['rewrite'] = (to, sheet) => {
    if (!sheet.part.admits(typed)) return undefined;
    const mapped = list?.needsCarrying(sheet) ? undefined : rule.mapped({ from, to }, sheet);
    if (mapped || !list) return mapped ?? omissions.note('rules_left_out');
    if (!sheet.part.admits(list.entries)) return undefined;
    return rule.respelled(() => list.carry({ from, to }, sheet)) ?? omissions.note('rules_left_out');
  };
  const rewrite: Validation['rewrite'] = (to, sheet) => {
    const unsaid = messages.flatMap(([names, item]) => (sheet.part.admits(item) ? [] : names));
    const kept = ruleIn(to, sheet);
    return kept && withAttributes(kept, Object.fromEntries(unsaid.map((name) => [name, undefined])));
  };
  return { from, rewrite };
}

/** Both kinds: the sheet's own, and those of the 2010 extension. */
export const validations: Feature = (list, layout, source) => {
  const all = childrenOf(list, 'dataValidation').map((xml) => prepareValidation(xml, layout, source));
  const index = new AreaIndex(all, ({ from }) => from);
  return (sheet) => {
    const kept = index.withoutOverlaps(sheet.rows).map(({ item, areas }) => {
      const xml = item.rewrite(areas, sheet);
      return xml && withAreas(xml, areas);
    });
    return listOf(list, present(kept));
  };
};
