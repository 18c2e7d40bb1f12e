import { words } from '../../i18n/words.js';

export const t = words({
  yourAnswer: { en: 'Your answer', zh: '您的回答' },
  passwordNote: {
    en: 'It is used only to open this file, and is erased when the task ends.',
    zh: '密码仅用于打开此文件，任务结束后即被清除。',
  },
});
