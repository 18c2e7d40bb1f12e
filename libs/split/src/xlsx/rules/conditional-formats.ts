import { childrenOf, isTrue } from '#workbook';
import { present, withChildren } from '../../source/xml-edit.js';
import { AreaIndex } from '../area-index.js';
import type { Feature } from '../part.js';
import { areasOf, withAreas } from '../sheet/ranges.js';
import { Rule } from './rule.js';

/** Both kinds: the sheet's own, and those of the 2010 extension. A pivot table's formats go with it. */
export const conditionalFormats: Feature = (list, layout, { common, omissions }) => {
  const formats = childrenOf(list)
    .filter(({ attributes }) => !isTrue(attributes.pivot))
    .map((xml) => {
      const from = areasOf(xml);
      const rules = childrenOf(xml, 'cfRule').map((found) => {
        const rule = new Rule(found);
        return { rule, typed: common.addOn(layout, from, { place: 'rule', text: '', settings: rule.settings }) };
      });
      return { xml, from, rules };
    });
  const index = new AreaIndex(formats, ({ from }) => from);

  return (sheet) =>
    index.within(sheet.rows).flatMap(({ item: { xml, from, rules }, areas: to }) => {
      const kept = present(
        rules
          .filter(({ typed }) => sheet.part.admits(typed))
          .map(({ rule }) => rule.mapped({ from, to }, sheet) ?? omissions.note('rules_left_out')),
      );
      return kept.length > 0 ? withAreas(withChildren(xml, [...kept, ...childrenOf(xml, 'sqref')]), to) : [];
    });
};
