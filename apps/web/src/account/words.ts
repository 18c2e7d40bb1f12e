import { words } from '../i18n/words.js';

export const t = words({
  signIn: { en: 'Sign in', zh: '登录' },
  signOut: { en: 'Sign out', zh: '退出登录' },
  name: { en: 'Name', zh: '用户名' },
  password: { en: 'Password', zh: '密码' },
  signInLead: { en: 'Use the account that your administrator gave you.', zh: '请使用管理员为您创建的账号。' },
  guestLead: {
    en: 'Your tasks come with you, and follow you to any browser.',
    zh: '登录后，您现有的任务会保留，并可在任何浏览器中查看。',
  },
  sessionEnded: { en: 'You have been signed out.', zh: '您已退出登录。' },
  goOnAsGuest: { en: 'Go on as a guest', zh: '以访客身份继续' },
  signedInElsewhere: { en: 'Another tab has signed in', zh: '已在其他标签页登录' },
  nowSignedInAs: (name: string) => ({
    en: `This browser is now signed in as ${name}. This tab has done nothing in that name.`,
    zh: `此浏览器现已登录为 ${name}。本标签页尚未以该身份执行任何操作。`,
  }),
  goOnAs: (name: string) => ({ en: `Go on as ${name}`, zh: `以 ${name} 的身份继续` }),
  forgotten: { en: 'Forgot your password? Ask your administrator to reset it.', zh: '忘记密码？请联系管理员重置。' },
  noAdminYet: {
    en: 'There is no administrator yet. To create one, open the one-time link that Sheetmill printed when it started.',
    zh: '还没有管理员。请打开 Sheetmill 启动时输出的一次性链接来创建。',
  },

  welcome: { en: 'Welcome to Sheetmill', zh: '欢迎使用 Sheetmill' },
  setupLead: {
    en: 'Create the first administrator. You can add everyone else next.',
    zh: '请创建第一个管理员账号，之后即可添加其他人。',
  },
  createAdmin: { en: 'Create the administrator', zh: '创建管理员' },
  alreadySetUp: {
    en: 'This link has been used: there is an administrator already.',
    zh: '该链接已使用：管理员已经创建。',
  },
  passwordRule: (min: number) => ({ en: `At least ${min} characters.`, zh: `至少 ${min} 个字符。` }),
  repeatPassword: { en: 'Repeat it', zh: '再次输入' },
  passwordsDiffer: { en: 'The two passwords differ.', zh: '两次输入的密码不一致。' },

  changePassword: { en: 'Change password', zh: '修改密码' },
  changeLead: { en: 'Changing it signs you out of other browsers.', zh: '修改后，其他浏览器中的登录将退出。' },
  currentPassword: { en: 'Current password', zh: '当前密码' },
  newPassword: { en: 'New password', zh: '新密码' },
  passwordChanged: { en: 'Your password is changed', zh: '密码已修改' },

  keys: { en: 'API keys', zh: 'API 密钥' },
  keysLead: { en: 'A key lets a script do whatever you may.', zh: '脚本可凭密钥以您的身份操作。' },
  apiReference: { en: 'API reference', zh: 'API 文档' },
  purpose: { en: 'What is it for?', zh: '用途' },
  purposeExample: { en: 'Nightly payroll split', zh: '例如：每晚拆分工资表' },
  createKey: { en: 'Create a key', zh: '创建密钥' },
  newKey: { en: 'Your new key', zh: '新密钥' },
  copyNow: { en: 'Copy this key now. It will not be shown again.', zh: '请立即复制此密钥，之后将不再显示。' },
  copy: { en: 'Copy', zh: '复制' },
  copied: { en: 'Copied', zh: '已复制' },
  key: { en: 'Key', zh: '密钥' },
  created: { en: 'Created', zh: '创建时间' },
  lastUsed: { en: 'Last used', zh: '最近使用' },
  never: { en: 'Never', zh: '从未' },
  revoke: { en: 'Revoke', zh: '撤销' },
  revokeTitle: (label: string) => ({ en: `Revoke “${label}”?`, zh: `撤销“${label}”？` }),
  revokeText: { en: 'Any script that uses this key stops working at once.', zh: '使用此密钥的脚本将立即失效。' },

  sessions: { en: 'Where you are signed in', zh: '登录的浏览器' },
  browser: { en: 'Browser', zh: '浏览器' },
  unknownBrowser: { en: 'Unknown browser', zh: '未知浏览器' },
  thisOne: { en: 'This one', zh: '当前' },
});

export const roleNames = words({
  user: { en: 'Member', zh: '成员' },
  admin: { en: 'Administrator', zh: '管理员' },
});
