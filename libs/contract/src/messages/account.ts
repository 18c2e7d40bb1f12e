import { type Catalog, counted, figure, listed } from './wording.js';

export const accountMessages = {
  sign_in_needed: () => ({ en: 'Sign in, or send an API key.', zh: '请先登录，或提供 API 密钥。' }),
  session_ended: () => ({
    en: 'You have been signed out. Sign in again to go on.',
    zh: '您已退出登录，请重新登录后继续。',
  }),
  caller_changed: ({ name }: { name: string }) => ({
    en: `This browser is no longer signed in as “${name}”, so nothing was done. Reload the page.`,
    zh: `此浏览器的当前用户已不是“${name}”，操作未执行。请刷新页面。`,
  }),
  key_not_valid: () => ({
    en: 'This API key is wrong or was revoked. Send a valid one as “Authorization: Bearer KEY”.',
    zh: 'API 密钥有误或已被撤销。请以“Authorization: Bearer 密钥”的形式提供有效的密钥。',
  }),
  admins_only: () => ({ en: 'Only an administrator may do this.', zh: '只有管理员可以执行此操作。' }),
  account_needed: () => ({
    en: 'The admin key belongs to no account. Sign in to do this.',
    zh: '管理员密钥不属于任何账号，请登录后再操作。',
  }),
  session_needed: () => ({
    en: 'An API key cannot create another. Sign in to create one.',
    zh: '不能用 API 密钥创建新的密钥，请登录后再创建。',
  }),
  route_without_rule: () => ({
    en: 'This route does not say who may call it, so nobody may.',
    zh: '此接口未声明访问规则，因此拒绝所有请求。',
  }),
  host_not_allowed: ({ host }: { host: string }) => ({
    en: `This server does not answer to the name “${host}”. An administrator can add it to SHEETMILL_ALLOWED_HOSTS.`,
    zh: `服务器不接受通过“${host}”访问。管理员可将其加入 SHEETMILL_ALLOWED_HOSTS。`,
  }),
  cross_site_request: () => ({
    en: 'This request came from another site, and was refused. If it came from Sheetmill’s own page, the proxy in front of it must pass on the Host header.',
    zh: '该请求来自其他网站，已被拒绝。如果它来自 Sheetmill 自己的页面，请让前置代理转发 Host 请求头。',
  }),
  too_many_requests: ({ seconds }: { seconds: number }) => ({
    en: `Too many requests. Try again in ${counted(seconds, 'second')}.`,
    zh: `请求过于频繁，请在 ${figure(seconds)} 秒后重试。`,
  }),
  too_many_guests: ({ seconds }: { seconds: number }) => ({
    en: `Too many new guests came from your address. Try again in ${counted(seconds, 'second')}; a script should keep its cookie, or use an API key.`,
    zh: `来自您所在地址的新访客过多，请在 ${figure(seconds)} 秒后重试。脚本请保留 Cookie，或使用 API 密钥。`,
  }),
  too_many_sign_ins: ({ seconds }: { seconds: number }) => ({
    en: `Too many wrong passwords. Try again in ${counted(Math.ceil(seconds / 60), 'minute')}, or ask your administrator to reset yours.`,
    zh: `密码错误次数过多。请在 ${figure(Math.ceil(seconds / 60))} 分钟后重试，或请管理员重置密码。`,
  }),
  sign_in_failed: () => ({ en: 'The name or the password is wrong.', zh: '用户名或密码错误。' }),
  current_password_wrong: () => ({ en: 'The current password is wrong.', zh: '当前密码不正确。' }),
  account_disabled: () => ({
    en: 'This account is disabled. Ask your administrator to enable it.',
    zh: '该账号已停用，请联系管理员启用。',
  }),
  setup_link_not_valid: () => ({
    en: 'This link was already used, or has expired. Sign in; or, if there is no administrator yet, restart Sheetmill for a new link.',
    zh: '该链接已使用或已过期。请直接登录；如果还没有管理员，请重启 Sheetmill 以获取新链接。',
  }),
  account_name_not_valid: ({ longest, reserved }: { longest: number; reserved: string }) => ({
    en: `A name has up to ${longest} letters, digits, spaces and . _ - @ ' · signs. It begins with a letter or digit, and not with “${reserved}”.`,
    zh: `用户名最多 ${longest} 个字符，可包含文字、数字、空格和 . _ - @ ' · 符号；须以文字或数字开头，且不能以“${reserved}”开头。`,
  }),
  account_name_reserved: ({ name }: { name: string }) => ({
    en: `Sheetmill uses the name “${name}” itself. Choose another, such as the person’s own name.`,
    zh: `“${name}”是系统保留的名称，请换一个用户名，例如本人的姓名。`,
  }),
  account_name_taken: ({ name }: { name: string }) => ({
    en: `There is already an account named “${name}”. Choose another name.`,
    zh: `已有名为“${name}”的账号，请换一个用户名。`,
  }),
  password_length: ({ min, max }: { min: number; max: number }) => ({
    en: `A password has ${min} to ${max} characters.`,
    zh: `密码长度须为 ${min} 到 ${max} 个字符。`,
  }),
  accounts_not_found: ({ names }: { names: string[] }) => ({
    en: `There is no account named ${listed(names).en}.`,
    zh: `找不到账号${listed(names).zh}。`,
  }),
  last_admin: () => ({
    en: 'This is the only administrator. Make someone else an administrator first.',
    zh: '这是唯一的管理员。请先将其他账号设为管理员。',
  }),
  too_many_keys: ({ keys }: { keys: number }) => ({
    en: `An account may have ${counted(keys, 'API key')}. Revoke one that you no longer use.`,
    zh: `每个账号最多可有 ${figure(keys)} 个 API 密钥，请先撤销不再使用的密钥。`,
  }),
  dataset_read_denied: ({ dataset }: { dataset: string }) => ({
    en: `You may not read the list “${dataset}”. Ask your administrator for access.`,
    zh: `您无权查看名单“${dataset}”，请向管理员申请权限。`,
  }),
  dataset_import_denied: ({ dataset }: { dataset: string }) => ({
    en: `You may not change the list “${dataset}”. Ask your administrator for access.`,
    zh: `您无权修改名单“${dataset}”，请向管理员申请权限。`,
  }),
  task_withheld: () => ({
    en: 'You no longer have access to what this task holds. Ask your administrator if you need it.',
    zh: '您已无权查看此任务的内容。如有需要，请向管理员申请权限。',
  }),
  owner_barred: ({ name, disabled }: { name: string; disabled: boolean }) =>
    disabled
      ? {
          en: `The task would run as “${name}”, whose account is disabled. An administrator must enable it first.`,
          zh: `任务将以“${name}”的身份运行，但该账号已停用。请先由管理员启用。`,
        }
      : {
          en: `The task would run as “${name}”, who no longer has the access that it needs. An administrator must give that back first.`,
          zh: `任务将以“${name}”的身份运行，但其已没有所需的权限。请先由管理员恢复权限。`,
        },
  cancelled_owner_disabled: () => ({
    en: 'The task was cancelled, because its owner’s account was disabled.',
    zh: '任务已取消：发起人的账号已被停用。',
  }),
  cancelled_access_lost: () => ({
    en: 'The task was cancelled, because its owner lost the access that it needs.',
    zh: '任务已取消：发起人已失去所需的权限。',
  }),
  dataset_name_taken: ({ dataset }: { dataset: string }) => ({
    en: `There is already a list with the code “${dataset}”. Choose another.`,
    zh: `已有代码为“${dataset}”的名单，请换一个。`,
  }),
  changed_meanwhile: () => ({
    en: 'This has changed since you read it, so nothing was saved. Read it again, and repeat your change.',
    zh: '在您读取之后，内容已被修改，因此本次未保存。请重新读取后再修改。',
  }),
} satisfies Catalog;
