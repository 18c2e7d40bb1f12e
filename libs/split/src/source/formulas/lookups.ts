import type { Token } from '#workbook';
import type { NameBook, Read } from './reads.js';

/** A search for one of the row's own cells in a column of another sheet, which ends at the first that is equal. */
export interface ExactLookup {
  /** Of the row's own cell. */
  readonly column: number;
  readonly searched: Read;
  /** The ranges of which it reads only the row that it finds, the searched one among them. */
  readonly ranges: ReadonlyMap<Token, Read>;
}

export const idOfLookup = ({ column, searched: { sheet, area } }: ExactLookup): string =>
  [column, area.top, area.bottom, area.left, sheet].join();

/** The arguments of the function that is called at this place. */
export function argumentsAt(tokens: readonly Token[], call: number): Token[][] {
  const args: Token[][] = [[]];
  for (let [at, depth] = [call + 1, 0]; at < tokens.length; at++) {
    const { kind, text } = tokens[at];
    if (kind === 'function' || (kind === 'symbol' && '({'.includes(text))) depth++;
    if (kind === 'symbol' && ')}'.includes(text) && depth-- === 0) break;
    if (depth === 0 && text === ',') args.push([]);
    else if (kind !== 'space') args[args.length - 1].push(tokens[at]);
  }
  return args;
}

const isOff = (arg: readonly Token[] | undefined): boolean =>
  !!arg && /^(?:FALSE(?:\(\))?|0|)$/i.test(arg.map(({ text }) => text).join(''));

/** What is looked for, where, and the range that gives the result. */
function partsOf(name: string, args: Token[][]): Token[][] | undefined {
  if (name === 'VLOOKUP') return isOff(args[3]) ? [args[0], args[1]] : undefined;
  if (name === 'XLOOKUP') return args.length > 2 && args.slice(4).every(isOff) ? args.slice(0, 3) : undefined;
  const [first] = args.at(1) ?? [];
  if (name !== 'INDEX' || first?.kind !== 'function' || first.name !== 'MATCH') return undefined;
  const match = argumentsAt(args[1], 0);
  const isAlone = match.flat().length + match.length + 1 === args[1].length;
  return isAlone && isOff(match[2]) ? [match[0], match[1], args[0]] : undefined;
}

/** The VLOOKUP, XLOOKUP and INDEX with MATCH of a formula in this row. */
export function exactLookupsIn(tokens: readonly Token[], sheet: string, row: number, names: NameBook): ExactLookup[] {
  const staysPut = (token: Token): boolean =>
    token.kind !== 'reference' ||
    token.reference.shape === 'columns' ||
    (token.reference.fixed.top && token.reference.fixed.bottom);
  return tokens.flatMap((token, at) => {
    const isLookup = token.kind === 'function' && /^(?:[VX]LOOKUP|INDEX)$/.test(token.name);
    const parts = isLookup ? partsOf(token.name, argumentsAt(tokens, at)) : undefined;
    if (!parts?.every(({ length }) => length === 1)) return [];
    const [wanted, ...ranges] = parts.flat();
    const [own, ...reads] = parts.flat().flatMap((each) => names.areaOf(each, sheet, row) ?? []);
    if (reads.length < ranges.length || !ranges.every(staysPut)) return [];
    const [searched] = reads;
    const { top, left, bottom, right } = own.area;
    const isOwnCell = own.sheet === sheet && top === row && bottom === row && left === right;
    const movesDown = wanted.kind === 'table' || !staysPut(wanted);
    const areAligned = reads.every((read) => read.sheet === searched.sheet && read.area.top === searched.area.top);
    const isColumn = token.text.toUpperCase() === 'VLOOKUP(' || searched.area.left === searched.area.right;
    if (!isOwnCell || !movesDown || !areAligned || !isColumn || searched.sheet === sheet) return [];
    return { column: left, searched, ranges: new Map(ranges.map((range, nth) => [range, reads[nth]])) };
  });
}
