import { words } from '../i18n/words.js';

export const t = words({
  guide: { en: 'Guide', zh: '指南' },
  contents: { en: 'Contents', zh: '目录' },
  explain: { en: 'Help with this question', zh: '查看此问题的说明' },
});
