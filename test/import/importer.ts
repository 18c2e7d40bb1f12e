import ExcelJS from 'exceljs';
import { afterAll, beforeAll } from 'vitest';
import { xlsx } from '../support/books/index.js';
import { startSystem } from '../support/system.js';
import { User } from '../support/user.js';
import { creditCode, residentId } from './people.js';

export const PERSONS = 'intermediary_persons';
export const ENTITIES = 'intermediary_entities';

let made = 0;

/** A guest whose records carry a tag of their own, so that tests can share one system. */
export class Importer extends User {
  tag = `t${++made}t`;

  static async at(url, key) {
    const user = new Importer(url, key);
    user.name = (await user.get('/me')).name;
    return user;
  }

  persons(count) {
    return Array.from({ length: count }, (_, at) => [`${this.tag}人${at}`, residentId(++made), '13800138000', '备注']);
  }

  firm(...rest) {
    return [this.tag, creditCode(++made), ...rest];
  }

  /** Imports a file, or rows as a workbook, and gives the task once it has ended or asks. */
  load(content, options = {}) {
    return this.run('/imports', Array.isArray(content) ? xlsx(content) : content, { dataset: PERSONS, ...options });
  }

  /** Answers, retries or undoes, and waits for what comes of it. */
  async next(task, verb, json) {
    return this.wait(await this.act(task, verb, json));
  }

  /** The error codes of each failed row. */
  async failures(task) {
    const rows = await this.items(`/tasks/${task.task_id}/failures`);
    return Object.fromEntries(rows.map(({ row, errors }) => [row, errors.map(({ code }) => code)]));
  }

  records(dataset = PERSONS, q = dataset.startsWith('intermediary') ? this.tag : '') {
    return this.items(`/datasets/${dataset}/records`, { q });
  }

  /** One field of the records, by another. */
  async stored(field, by = 'id_number', dataset = PERSONS) {
    return Object.fromEntries((await this.records(dataset)).map((record) => [record[by], record[field]]));
  }

  async file(path) {
    const response = await this.request('GET', path);
    if (!response.ok) throw new Error(`${path} answered ${response.status}`);
    return Buffer.from(await response.arrayBuffer());
  }
}

/** A workbook with some cells of its first sheet typed over. */
export async function edited(bytes, cells) {
  const book = await new ExcelJS.Workbook().xlsx.load(bytes);
  for (const [at, value] of Object.entries(cells)) book.worksheets[0].getCell(at).value = value;
  return Buffer.from(await book.xlsx.writeBuffer());
}

/** The status, then all rows, successes and failures. */
export const counts = ({ status, result }) => [
  status,
  result?.total_count,
  result?.success_count,
  result?.failure_count,
];

/** One system for the enclosing suite. */
export function useOffice(way) {
  const office = {
    system: undefined,
    admin: undefined,
    guest: () => Importer.at(office.system.url),
    /** Defines a dataset, and gives its name. */
    async define(schema, name = `set${++made}`) {
      return (await office.admin.json('PUT', `/admin/datasets/${name}`, { json: schema })).name;
    },
  };
  beforeAll(async () => {
    office.system = await startSystem({
      way,
      env: { SHEETMILL_LEASE_SECONDS: '4' },
    });
    office.admin = await Importer.at(office.system.url, office.system.adminKey);
  });
  afterAll(() => office.system?.stop());
  return office;
}
