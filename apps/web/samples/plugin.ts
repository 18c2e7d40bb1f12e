import type { Plugin } from 'vite';
import { SAMPLE_WORDS } from './words.js';
import { sampleWorkbook } from './workbook.js';

/** Provides `samples/<language>.xlsx`, the workbook behind "Try a sample". */
export const samples = (): Plugin => ({
  name: 'sheetmill-samples',

  async generateBundle() {
    for (const [language, words] of Object.entries(SAMPLE_WORDS)) {
      this.emitFile({ type: 'asset', fileName: `samples/${language}.xlsx`, source: await sampleWorkbook(words) });
    }
  },

  configureServer(server) {
    for (const [language, words] of Object.entries(SAMPLE_WORDS)) {
      server.middlewares.use(`/samples/${language}.xlsx`, (_request, response, next) => {
        sampleWorkbook(words).then((bytes) => response.end(bytes), next);
      });
    }
  },
});
