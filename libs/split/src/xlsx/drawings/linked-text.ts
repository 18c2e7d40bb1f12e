import { descendants, tokenize, type XmlElement } from '#workbook';
import type { SheetLayout } from '../../source/layout.js';
import { edit, withAttributes, withText } from '../../source/xml-edit.js';
import { referenceList } from '../formula-scope.js';
import type { PackedSheet } from '../part.js';
import type { SourceBook } from '../source-book.js';
import { canBeCached, requestCells, shownCells } from './shown-cells.js';

/** A text box that shows a cell keeps a copy of its text. It gets the part's own, or goes where the part lacks the cell. */
export function prepareLinkedText(
  root: XmlElement,
  layout: SheetLayout,
  source: SourceBook,
): (sheet: PackedSheet) => XmlElement | undefined {
  const linked = descendants(root, 'sp').filter(({ attributes }) => attributes.textlink);
  if (linked.length === 0) return () => root;
  const cells = new Map(
    linked.map((shape) => [shape, referenceList(tokenize(shape.attributes.textlink))?.find(canBeCached)]),
  );
  for (const cell of cells.values()) if (cell) requestCells(cell, layout.sheet.name, source);

  return (sheet) => {
    if (![...cells.values()].every((cell) => cell && sheet.formulas.map([cell]))) return undefined;
    return edit(root, {
      sp: (shape) => {
        const cell = cells.get(shape);
        if (!cell) return shape;
        // A shape has no way to hold a control character.
        const texts = [
          shownCells(cell, sheet)
            .at(0)
            ?.cell?.text.replace(/[^\P{Cc}\t\n]/gu, ' '),
        ];
        const shown = edit(shape, { t: (run) => withText(run, texts.pop() ?? '') });
        return withAttributes(shown, { textlink: sheet.formulas.map([cell]) });
      },
    });
  };
}
