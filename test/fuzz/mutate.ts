import fc from 'fast-check';

/** What a scanner might trip over. */
const PIECES = [
  ...'<>/"\'&= \n\0:!$(),;[]#',
  ...['<row>', '</row>', '<c>', '</c>', '<v>', '</v>', '<f>', '</f>', '<is>', '</is>', '<t>', '<si>', '</si>', '<c/>'],
  ...['<!--', '-->', '<![CDATA[', ']]>', '<?', '</sheetData>', '&#0;', '&#x110000;', '&x;', '_xD800_', '__proto__'],
  ...[' t="s"', ' t="d"', ' t="inlineStr"', ' t="shared" si="9"', ' s="999"', ' r="A1"', ' ref="A1:XFD1048576"'],
  ...['0', '-1', '1e999', '1048576', '4294967296', 'XFD', 'A:A', 'SUM(', 'Total', '合计', '#REF!'],
];

const edit = fc.record({
  kind: fc.constantFrom('insert', 'delete', 'repeat', 'value', 'value', 'element'),
  at: fc.noBias(fc.nat(1_000_000)),
  length: fc.integer({ min: 1, max: 60 }),
  piece: fc.constantFrom(...PIECES),
});

export const edits = fc.array(edit, { minLength: 1, maxLength: 3 });
export const soup = fc.array(fc.constantFrom(...PIECES), { maxLength: 30 }).map((pieces) => pieces.join(''));

function replaceOne(text, pattern, at, replacement) {
  const matches = [...text.matchAll(pattern)];
  const match = matches[at % matches.length];
  return match ? text.slice(0, match.index) + replacement + text.slice(match.index + match[0].length) : text;
}

/** `value` and `element` mostly leave XML well formed, so that the damage gets past the parser. */
export function mutated(original: string, changes): string {
  return changes.reduce((text, { kind, at, length, piece }) => {
    if (kind === 'value') return replaceOne(text, /(?<==")[^"]*|(?<=>)[^<]+|\d+/g, at, piece);
    if (kind === 'element') return replaceOne(text, /<\w[^<>]*\/>|<(\w+)[^<>]*>[^<]*<\/\1>/g, at, '');
    const start = at % (text.length + 1);
    const inserted = { insert: piece, repeat: text.slice(start, start + length) }[kind] ?? '';
    return text.slice(0, start) + inserted + text.slice(kind === 'delete' ? start + length : start);
  }, original);
}

const byteEdit = fc.record({
  at: fc.noBias(fc.nat(1_000_000)),
  /** Mostly one byte for another, which leaves the records where they were. */
  removed: fc.constantFrom(1, 1, 1, 1, 0, 4),
  bytes: fc.oneof(
    { weight: 3, arbitrary: fc.tuple(fc.noBias(fc.nat(255))) },
    fc.constantFrom([0], [255], [], [255, 255, 255, 255], [255, 255, 255, 127]),
  ),
});

export const byteEdits = fc.array(byteEdit, { minLength: 1, maxLength: 3 });

export const withBytesEdited = (original: Uint8Array, changes): Buffer =>
  changes.reduce((file, { at, removed, bytes }) => {
    const start = at % file.length;
    return Buffer.concat([file.subarray(0, start), Buffer.from(bytes), file.subarray(start + removed)]);
  }, original);
