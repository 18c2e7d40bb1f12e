import { words } from '../../i18n/words.js';

export const t = words({
  preview: (sheet: string) => ({ en: `Preview of ${sheet}`, zh: `${sheet} 的预览` }),
  automatic: { en: 'Automatic', zh: '自动识别' },
  sheets: { en: 'Sheets', zh: '工作表' },
  rowNumber: { en: 'Row', zh: '行号' },
  column: (letter: string, title: string) => ({ en: `Column ${letter}: ${title}`, zh: `${letter} 列：${title}` }),
  makeHeader: (row: number) => ({ en: `Use row ${row} as the header`, zh: `将第 ${row} 行设为表头` }),
  headerHint: (rows: string) => ({
    en: `Header: row ${rows}. Click a row’s number to change it.`,
    zh: `表头在第 ${rows} 行。如需更改，请点击行号。`,
  }),
  noHeaderHint: { en: 'Click the number of the header’s row.', zh: '请点击表头所在行的行号。' },
});
