import { type Area, childrenOf, type XmlElement } from '#workbook';
import { AreaIndex } from '../area-index.js';
import type { SheetLayout } from '../layout.js';
import type { PartSheet } from '../part.js';
import { areasOf, withAreas } from '../sheet/ranges.js';
import type { Feature, Source } from '../source.js';
import { listOf, present } from '../xml-edit.js';
import { CellList } from './cell-list.js';
import { Rule } from './rule.js';

interface Validation {
  from: Area[];
  rewrite: (to: Area[], sheet: PartSheet) => XmlElement | undefined;
}

function prepareValidation(xml: XmlElement, layout: SheetLayout, source: Source): Validation {
  const { holders, omissions } = source;
  const [rule, from] = [new Rule(xml), areasOf(xml)];
  const isList = xml.attributes.type === 'list';
  const texts = isList ? rule.texts.flatMap((entries) => entries.split(',')) : rule.texts;
  const namesOthers = holders.watchNames(texts, [...from, ...rule.references]);
  const list = isList ? CellList.of(rule, from, layout, source) : undefined;

  const rewrite: Validation['rewrite'] = (to, sheet) => {
    if (namesOthers(sheet.part.index)) return omissions.note(isList ? 'lists_left_out' : 'rules_left_out');
    const mapped = list?.needsCarrying(sheet) ? undefined : rule.mapped({ from, to }, sheet);
    if (mapped || !list) return mapped ?? omissions.note('rules_left_out');
    if (list.namesOthers(sheet.part.index)) return omissions.note('lists_left_out');
    return rule.respelled(() => list.carry({ from, to }, sheet)) ?? omissions.note('rules_left_out');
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
