import { afterAll, describe, expect, it } from 'vitest';
import { JobLine } from '../threads/job-line.js';
import { handOver, useKernelThreads } from '../threads/kernel-threads.js';
import { DealList } from './deal-list.js';
import { CellType, rowScannerFor } from './row-scanner.js';

function target() {
  const pieces = [];
  return { append: (xml) => pieces.push(Buffer.from(xml)), text: () => Buffer.concat(pieces).toString() };
}

function scannerOn(xml) {
  const scanner = rowScannerFor('sheet');
  scanner.load(Buffer.from(xml));
  scanner.next();
  return scanner;
}

afterAll(() => useKernelThreads(0));

describe('a deal list', () => {
  it('gives each target its rows in order, with other numbers, strings and formulas', async () => {
    const scanner = scannerOn(
      '<row r="7" spans="1:3" ht="20"><c r="A7" t="s"><v>12345</v></c><c r="B7" s="2"><f>A7</f><v>1</v></c><c r="C7"/></row>' +
        '\n<row r="8"><c r="A8"><f>A7</f><v>2</v></c></row>',
    );
    const [list, one, other] = [new DealList(), target(), target()];
    list.begin(scanner.bytes);
    list.copy(scanner, 1_048_574, one);
    list.string(0);
    list.write('<f>"华东"</f>');
    list.endFormula();
    list.addWritten('<row r="1048575">é</row>', one);
    scanner.next();
    list.copy(scanner, 2, other);
    list.endFormula();
    list.copy(scannerOn('<row r="9"><c r="B9"><v>3</v></c></row>'), 1_048_576, one);
    await JobLine.run((line) => list.send(line));

    expect(one.text()).toBe(
      '<row r="1048574" ht="20"><c r="A1048574" t="s"><v>0</v></c><c r="B1048574" s="2"><f>"华东"</f><v>1</v></c>' +
        '<c r="C1048574"/></row><row r="1048575">é</row><row r="1048576"><c r="B1048576"><v>3</v></c></row>',
    );
    expect(other.text()).toBe('<row r="2"><c r="A2"><v>2</v></c></row>');
  });

  it.each([0, 1])('has room for the widest row to grow in every cell, with %i threads', async (threads) => {
    await useKernelThreads(threads);
    const [scanner, list, to] = [
      scannerOn(`<row r="1">${'<c t="s"><v>0</v></c>'.repeat(16_384)}</row>`),
      new DealList(),
      target(),
    ];
    list.begin(scanner.bytes);
    list.copy(scanner, 1_000_000, to);
    for (let cell = 0; cell < 16_384; cell++) list.string(2 ** 31 - 1);
    await JobLine.run((line) => list.send(line));
    const copy = scannerOn(to.text());
    expect([copy.row, copy.filledCount, copy.type[16_383]]).toEqual([1_000_000, 16_384, CellType.SharedString]);
    expect(copy.stringIndex.every((index) => index === 2 ** 31 - 1)).toBe(true);
  });
});

it('a line of jobs that fails gives its threads’ room back', async () => {
  await useKernelThreads(1);
  const run = Buffer.from(Array.from({ length: 1000 }, (_, at) => `<row r="${at + 1}"/>`).join(''));
  for (let round = 0; round < 6; round++) {
    const failing = JobLine.run(async (line) => {
      for (let nth = 0; nth < 3; nth++) await line.add('index', [run], () => expect.fail('stopped'));
    });
    await expect(failing).rejects.toThrow('stopped');
  }
  expect((await handOver('index', [run])).bytes).toHaveLength(12_000);
});
