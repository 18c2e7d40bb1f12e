import { words } from '../i18n/words.js';

export const t = words({
  navigation: { en: 'Main', zh: '主导航' },
  start: { en: 'Start', zh: '开始' },
  tasks: { en: 'History', zh: '历史' },
  admin: { en: 'Admin', zh: '管理' },
  skip: { en: 'Skip to the content', zh: '跳到正文' },
  darkTheme: { en: 'Switch to the dark theme', zh: '切换到深色主题' },
  lightTheme: { en: 'Switch to the light theme', zh: '切换到浅色主题' },
  notices: { en: 'Notices', zh: '通知' },
  reconnecting: {
    en: 'Reconnecting… Your tasks are safe on the server.',
    zh: '正在重新连接… 您的任务仍保存在服务器上。',
  },
  accessChanged: { en: 'An administrator has changed your access', zh: '管理员已更改您的权限' },
  reload: { en: 'Reload', zh: '刷新页面' },
  pageMissing: {
    en: 'Part of this page could not be loaded: please reload it. Your tasks are safe.',
    zh: '页面的部分内容未能加载，请刷新页面。您的任务不受影响。',
  },
  noSuchPage: { en: 'There is no page at this address', zh: '该地址没有对应的页面' },
  home: { en: 'Go to the start', zh: '返回首页' },
});
