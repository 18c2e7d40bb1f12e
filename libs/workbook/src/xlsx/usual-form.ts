import { type CellRef, formatCellRef, parseCellRef } from '../cells/references.js';
import { damaged, tooManyColumns, tooManyRows } from '../errors.js';
import { MAX_COLUMNS, MAX_ROWS } from '../limits.js';
import { parseXml } from '../xml/parse.js';
import { child, childrenOf, element, localName, serializeXml, textOf, type XmlElement } from '../xml/tree.js';

/**
 * Rewrites rows in the form that Excel writes, which is the only one that `RowScanner` reads by itself.
 * This is the slow way, for producers that leave out references, order attributes differently and so on.
 */
export function inUsualForm(rows: Buffer, previousRow: number, place: string): Buffer {
  let row = previousRow;
  const rewritten = childrenOf(parseXml(`<rows>${rows.toString()}</rows>`, place), 'row').map((source) => {
    const { r, ...attributes } = source.attributes;
    const cells = childrenOf(source, 'c');
    row = r === undefined ? (parseCellRef(cells[0]?.attributes.r ?? '')?.row ?? row + 1) : Number(r);
    if (row > MAX_ROWS) throw tooManyRows(MAX_ROWS);
    if (!Number.isInteger(row) || row < 1) throw damaged(place);

    let column = 0;
    const usualCells = cells.map((cell) => {
      const ref = cell.attributes.r?.trim();
      column = ref ? columnOf(ref, row, place) : column + 1;
      if (column > MAX_COLUMNS) throw tooManyColumns(row);
      return usualCell(cell, { row, column });
    });
    return serializeXml(element('row', { r: String(row), ...attributes }, usualCells));
  });
  return Buffer.from(rewritten.join(''));
}

function columnOf(ref: string, row: number, place: string): number {
  const parsed = parseCellRef(ref);
  if (parsed?.row === row) return parsed.column;
  throw !parsed && /^[A-Z]{3,}\d+$/.test(ref) ? tooManyColumns(row) : damaged(place);
}

function usualCell(cell: XmlElement, { row, column }: CellRef): XmlElement {
  const attributes: Record<string, string> = { r: formatCellRef(row, column) };
  for (const name of ['s', 't', 'cm', 'vm', 'ph']) {
    const value = cell.attributes[name]?.trim();
    if (value) attributes[name] = value;
  }
  const [formula, value, inline] = ['f', 'v', 'is'].map((name) => child(cell, name));
  const children: XmlElement[] = [];
  if (formula) children.push(element('f', formula.attributes, formula.children.length > 0 ? [textOf(formula)] : []));
  if (inline && (attributes.t === 'inlineStr' || !value)) {
    attributes.t = 'inlineStr';
    children.push(withoutPrefixes(inline));
  } else if (value) {
    if (attributes.t === 'inlineStr') attributes.t = 'str';
    const isText = attributes.t === 'str';
    children.push(element('v', value.attributes, [isText ? textOf(value) : textOf(value).trim()]));
  }
  return element('c', attributes, children);
}

function withoutPrefixes({ name, attributes, children }: XmlElement): XmlElement {
  const inner = children.map((node) => (typeof node === 'string' ? node : withoutPrefixes(node)));
  return element(localName(name), name.endsWith('is') ? {} : attributes, inner);
}
