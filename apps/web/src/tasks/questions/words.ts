import { words } from '../../i18n/words.js';

export const t = words({
  yourAnswer: { en: 'Your answer', zh: '您的回答' },
  yourAnswers: { en: 'Your answers', zh: '您的回答' },
  answered: (option: string, answer: string) => ({
    en: answer ? `${option}: ${answer}` : option,
    zh: answer ? `${option}：${answer}` : option,
  }),
  change: { en: 'Change', zh: '更改' },
  changeAnswer: (option: string) => ({ en: `Change: ${option}`, zh: `更改：${option}` }),
  notTaken: (reason: string) => ({ en: `That did not work. ${reason}`, zh: `未能生效。${reason}` }),
  passwordNote: {
    en: 'It is used only to open this file, and is erased when the task ends.',
    zh: '密码仅用于打开此文件，任务结束后即被清除。',
  },
});
