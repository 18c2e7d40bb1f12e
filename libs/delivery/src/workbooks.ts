/** The board, and a list of links, as workbooks. */
import { Readable } from 'node:stream';
import { type Language, render, text } from '#contract';
import { type CellStyle, MAX_CELL_CHARACTERS, type NewValue, workbookChunks } from '#workbook';
import type { RecipientRow } from './board.js';

interface ListColumn<Row> {
  width: number;
  style: CellStyle;
  valueOf: (row: Row, language: Language) => NewValue;
}

const HEADER: CellStyle = { pattern: '@', bold: true, fill: 'FFE8EEF4' };

const words = <Row>(width: number, textOf: (row: Row, language: Language) => string | null): ListColumn<Row> => ({
  width,
  style: { pattern: '@' },
  valueOf: (row, language) => textOf(row, language)?.slice(0, MAX_CELL_CHARACTERS) ?? null,
});

const moment = <Row>(valueOf: (row: Row) => Date | null): ListColumn<Row> => ({
  width: 20,
  style: { pattern: 'yyyy-mm-dd hh:mm' },
  valueOf,
});

const WHO: ListColumn<RecipientRow>[] = [
  { width: 9, style: {}, valueOf: ({ number }) => number },
  words(20, ({ part }) => part.key.join(' - ')),
  words(26, ({ part }) => part.file),
  words(18, ({ name }) => name),
  words(30, ({ email }) => email),
];

/** In the order of the message `book_recipients_header`. */
const BOARD_COLUMNS: ListColumn<RecipientRow>[] = [
  ...WHO,
  words(12, ({ status }, language) => render(text(`mail_${status}`), language)),
  words(50, ({ reason }, language) => reason && render(reason, language)),
  moment(({ sent_at }) => sent_at),
  moment(({ opened_at }) => opened_at),
];

/** In the order of the message `book_returns_header`. */
const RETURN_COLUMNS: ListColumn<RecipientRow>[] = [
  words(16, ({ return_status }, language) => return_status && render(text(`return_state_${return_status}`), language)),
  moment(({ returned_at }) => returned_at),
];

type LinkedRecipient = RecipientRow & { url: string; expires_at: Date };

/** In the order of the message `book_links_header`. */
const LINK_COLUMNS: ListColumn<LinkedRecipient>[] = [
  ...WHO,
  words(90, ({ url }) => url),
  moment(({ expires_at }) => expires_at),
];

function listChunks<Row>(
  title: 'book_recipients' | 'book_links',
  columns: ListColumn<Row>[],
  rows: readonly Row[],
  language: Language,
): AsyncGenerator<Uint8Array> {
  const titles = ([`${title}_header`, 'book_returns_header'] as const)
    .flatMap((header) => render(text(header), language).split('|'))
    .slice(0, columns.length);
  const batch = [
    { values: titles, styles: titles.map(() => HEADER) },
    ...rows.map((row) => ({ values: columns.map(({ valueOf }) => valueOf(row, language)) })),
  ];
  const name = render(text(title), language);
  return workbookChunks({ sheets: [{ name, columns, frozenHeader: true, rows: Readable.from([batch]) }] });
}

export const boardWorkbook = (rows: readonly RecipientRow[], language: Language): AsyncGenerator<Uint8Array> =>
  listChunks(
    'book_recipients',
    [...BOARD_COLUMNS, ...(rows.at(0)?.return_status ? RETURN_COLUMNS : [])],
    rows,
    language,
  );

export const linksWorkbook = (rows: readonly LinkedRecipient[], language: Language): AsyncGenerator<Uint8Array> =>
  listChunks('book_links', LINK_COLUMNS, rows, language);
