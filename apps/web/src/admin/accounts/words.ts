import { words } from '../../i18n/words.js';

export const t = words({
  lead: {
    en: 'Who may sign in. An account is disabled and never deleted, so its history stays.',
    zh: '管理可以登录的人。账号只能停用、不能删除，以保留其历史记录。',
  },
  find: { en: 'Find an account', zh: '查找账号' },
  noMatch: { en: 'No account has this name', zh: '没有匹配的账号' },
  add: { en: 'Add an account', zh: '添加账号' },
  addAction: { en: 'Add', zh: '添加' },
  name: { en: 'Name', zh: '用户名' },
  role: { en: 'Role', zh: '角色' },
  lastSeen: { en: 'Last seen', zh: '最近活动' },
  never: { en: 'Never', zh: '从未' },
  you: { en: 'you', zh: '我' },
  disabled: { en: 'Disabled', zh: '已停用' },
  manage: { en: 'Manage', zh: '管理' },
  theirTasks: { en: 'See their tasks', zh: '查看其任务' },
  isAdmin: {
    en: 'An administrator, who sees everyone’s tasks and manages accounts',
    zh: '设为管理员（可查看所有任务并管理账号）',
  },
  makeAdmin: { en: 'Make an administrator', zh: '设为管理员' },
  makeUser: { en: 'Make a member', zh: '设为成员' },
  makeAdminTitle: (name: string) => ({ en: `Make ${name} an administrator?`, zh: `将 ${name} 设为管理员？` }),
  makeAdminText: {
    en: 'They can then open everyone’s tasks and files, read and change every list, and manage all accounts, including yours.',
    zh: '该账号将能查看所有人的任务和文件、读取和修改所有名单，并管理包括您在内的全部账号。',
  },
  makeUserTitle: (name: string) => ({ en: `Make ${name} a member?`, zh: `将 ${name} 设为成员？` }),
  makeUserText: {
    en: 'They lose the admin pages and every list that is not open to them. Their unfinished tasks that need those are cancelled.',
    zh: '该账号将无法再使用管理页面和未向其开放的名单；需要这些权限的未完成任务将被取消。',
  },
  enable: { en: 'Enable', zh: '启用' },
  disable: { en: 'Disable', zh: '停用' },
  disableTitle: (name: string) => ({ en: `Disable ${name}?`, zh: `停用 ${name}？` }),
  disableText: {
    en: 'They are signed out at once, and their API keys stop working. Their queued, running and waiting tasks are cancelled. Their history, and the records that they have imported, stay.',
    zh: '该账号将立即退出登录，其 API 密钥也会失效；排队中、处理中和等待回答的任务将被取消。历史记录和已导入的数据会保留。',
  },
  reset: { en: 'Reset the password', zh: '重置密码' },
  resetTitle: (name: string) => ({ en: `Reset the password of ${name}?`, zh: `重置 ${name} 的密码？` }),
  resetText: {
    en: 'They get a new password and are signed out, and their API keys are revoked.',
    zh: '将生成新密码；该账号会退出登录，其 API 密钥会被撤销。',
  },
  passwordOf: (name: string) => ({ en: `Password for ${name}`, zh: `${name} 的密码` }),
  handOver: {
    en: 'Pass it on now: it will not be shown again. They can change it once they have signed in.',
    zh: '请现在转交给本人，之后将不再显示。登录后可自行修改。',
  },
  done: { en: 'Done', zh: '完成' },
});
