import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { splitJob } from '#split';
import { useOffice } from '../import/importer.js';
import { csv, csvRowsOf, entriesOf, questionOf, rowsOf, savedAs, withUpload, xlsx } from '../support/books/index.js';
import { LAYOUTS } from './layouts.js';

const FORMATS = {
  xlsx: (rows) => xlsx(rows),
  csv: (rows) => csv(rows.map((row) => (row.length > 0 ? row : ['']))),
  xls: (rows) => savedAs(xlsx(rows), 'xls'),
  ods: (rows) => savedAs(xlsx(rows), 'ods'),
};

const split = (rows, format, options) =>
  withUpload(FORMATS[format](rows), `table.${format}`, async (context) => {
    const { file, parts } = await splitJob.run(options, context);
    const entries = entriesOf(await readFile(file!.path));
    return parts!.map((part) => ({
      ...part,
      cells: (format === 'csv' ? csvRowsOf : rowsOf)(entries[part.file]).flat(),
    }));
  });

describe.each(LAYOUTS)('$name', ({ rows, by, groups, answers }) => {
  const records = Object.values(groups).flat();

  it.each(Object.keys(FORMATS))('splits as %s', async (format) => {
    const options = { column: by };
    for (const [option, answer] of Object.entries(answers)) {
      const question = await questionOf(split(rows, format, options));
      expect(question).toMatchObject({
        option,
        choices: expect.arrayContaining([expect.objectContaining({ value: answer })]),
      });
      options[option] = answer;
    }
    const parts = await split(rows, format, options);
    const found = parts.map(({ key, cells }) => [key[0], cells.filter((cell) => records.includes(cell))]);
    expect(Object.fromEntries(found)).toEqual(groups);
    expect(parts.map((part) => part.rows)).toEqual(Object.values(groups).map(({ length }) => length));
  });

  it.each(['xlsx', 'csv'])('previews as %s what it splits', async (format) => {
    const { columns, preview } = await questionOf(split(rows, format, answers));
    const { keys } = columns!.find(({ title }) => title === by)!;
    const counts = Object.entries(groups).map(([key, { length }]) => ({ key, rows: length }));
    expect(keys).toEqual(counts.toSorted((one, other) => other.rows - one.rows));
    const marked = preview!.rows.filter(({ role }) => role === 'data');
    expect(marked.map(({ cells }) => cells.find(({ text }) => records.includes(text))?.text).sort()).toEqual(
      records.toSorted(),
    );
  });
});

describe('an import', () => {
  const office = useOffice('embedded');

  describe.each(LAYOUTS)('of $name', ({ rows, id, groups, lastRow }) => {
    it.each(['xlsx', 'csv'])('stores the records of %s', async (format) => {
      const dataset = await office.define({ fields: [{ name: 'id', title: id }], primaryKey: ['id'] });
      let task = await office.admin.load(FORMATS[format](rows), { dataset });
      if (lastRow) {
        expect(task.action).toMatchObject({ option: 'last_row', choices: [{ value: lastRow }, {}] });
        task = await office.admin.next(task, 'answer', { last_row: lastRow });
      }
      expect(task.status).toBe('success');
      expect((await office.admin.records(dataset)).map((record) => record.id).sort()).toEqual(
        Object.values(groups).flat().sort(),
      );
    });
  });
});
