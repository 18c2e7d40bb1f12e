import { childrenOf, decodeCellText, textOf } from '#workbook';
import { withChildren, withText } from '../../source/xml-edit.js';
import type { Feature } from '../part.js';

/** The left, the middle and the right of a header or footer. */
const SECTION = /(?:&[LCR]|^)(?:&[^LCR]|[^&])*/g;
/** A font, a size, a colour, or a switch such as bold. */
const LOOK = /^&(?:"[^"]*"|\d\d?|K.{6}|[BIUESXYOH])$/;
const CODE = /&(?:"[^"]*"|\d\d?|K[\dA-Fa-f+-]{6}|P[+-]\d+|.)/g;

/** What a header or footer says, without its codes. */
export const headerTextOf = (codes: string): string =>
  decodeCellText(codes)
    .replace(CODE, (code) => (code === '&&' ? '&' : LOOK.test(code) ? '' : ' '))
    .trim();

export const pageHeaders: Feature = (found, layout, { common }) => {
  const lines = childrenOf(found).map((line) => {
    const sections = (textOf(line).match(SECTION) ?? []).map((codes) => {
      return { codes, item: common.addOn(layout, [], { place: 'page_header', text: headerTextOf(codes) }) };
    });
    return { line, sections };
  });
  return ({ part }) => {
    const kept = lines.map(({ line, sections }) =>
      withText(line, sections.flatMap(({ codes, item }) => (part.admits(item) ? codes : [])).join('')),
    );
    return withChildren(found, kept);
  };
};
