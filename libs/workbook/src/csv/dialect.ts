import Papa from 'papaparse';

export interface Dialect {
  delimiter: string;
  /** CRLF counts as LF, so that a file may mix the two. */
  newline: '\n' | '\r';
  /** The length of a first line such as `sep=;`, which Excel obeys and does not show. */
  skip: number;
  /** How many fields most rows have. */
  width: number;
}

/** The first wins a tie. A comma is last of the usual three because it also occurs in numbers and sentences. */
const DELIMITERS = ['\t', ';', ',', '|'];
const RECORDS_TRIED = 200;

/** Papa Parse's own guess looks at ten rows, which title rows and decimal commas mislead. */
export function dialectOf(start: string): Dialect {
  const newline = Papa.parse(start, { preview: 1, delimiter: ',' }).meta.linebreak === '\r' ? '\r' : '\n';
  const declared = /^"?sep=([^\r\n"])"?[,;\t]*(?:\r\n?|\n)/i.exec(start);
  const skip = declared?.[0].length ?? 0;

  const fits = (declared ? [declared[1]] : DELIMITERS).map((delimiter) => ({
    delimiter,
    ...fitOf(start.slice(skip), delimiter, newline),
  }));
  const best = fits.reduce((leader, next) => (next.fit > leader.fit ? next : leader));
  return { delimiter: declared || best.fit > 0 ? best.delimiter : ',', newline, skip, width: best.width };
}

/** Higher the more rows the delimiter divides, and divides evenly; then the more columns it gives. */
function fitOf(start: string, delimiter: string, newline: Dialect['newline']): { fit: number; width: number } {
  const { data } = Papa.parse<string[]>(start, { delimiter, newline, preview: RECORDS_TRIED });
  const widths = data.filter((fields) => fields.length > 1 || fields[0].trim() !== '').map((fields) => fields.length);
  const divided = widths.filter((width) => width > 1);
  if (divided.length === 0 || (divided.length < 2 && widths[0] === 1) || divided.length * 4 < widths.length)
    return { fit: 0, width: 1 };
  const rowsOfWidth = (width: number): number => divided.filter((other) => other === width).length;
  const usual = divided.reduce((leader, width) => (rowsOfWidth(width) > rowsOfWidth(leader) ? width : leader));
  return { fit: divided.length + rowsOfWidth(usual) + (1 - 1 / usual), width: usual };
}
