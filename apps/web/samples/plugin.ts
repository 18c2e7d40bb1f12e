import type { Plugin } from 'vite';
import { smallTable } from './small-table.js';
import { SAMPLE_LANGUAGES, sampleTables } from './tables.js';
import { SAMPLE_WORDS } from './words.js';
import { sampleWorkbook } from './workbook.js';

const FILES = SAMPLE_LANGUAGES.flatMap((language) => {
  const words = SAMPLE_WORDS[language];
  const pathOf = (name: string): string => `samples/${language}/${name}.xlsx`;
  return [
    { path: pathOf('sales'), make: () => sampleWorkbook(words) },
    ...Object.entries(sampleTables(language)).map(([name, table]) => ({
      path: pathOf(name),
      make: () => smallTable({ ...table, font: words.font }),
    })),
  ];
});

/** Provides the workbooks behind "Try a sample". */
export const samples = (): Plugin => ({
  name: 'sheetmill-samples',

  async generateBundle() {
    for (const { path, make } of FILES) this.emitFile({ type: 'asset', fileName: path, source: await make() });
  },

  configureServer(server) {
    for (const { path, make } of FILES) {
      server.middlewares.use(`/${path}`, (_request, response, next) => {
        make().then((bytes) => response.end(bytes), next);
      });
    }
  },
});
