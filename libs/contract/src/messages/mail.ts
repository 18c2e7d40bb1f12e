import { type Catalog, counted, figure, listed } from './wording.js';

type Words = { words: string };
type Tally = { sent: number; failed: number; uncertain: number };

export const mailMessages = {
  mail_not_set_up: () => ({
    en: 'No mail server is set up. Copy the links instead, or ask an administrator to set SHEETMILL_SMTP_URL.',
    zh: '尚未配置邮件服务器。可改为复制链接，或请管理员设置 SHEETMILL_SMTP_URL。',
  }),
  guests_cannot_mail: () => ({
    en: 'Guests cannot send mail. Sign in, or copy the links instead.',
    zh: '访客不能发送邮件。请先登录，或改为复制链接。',
  }),
  mail_needs_public_url: () => ({
    en: 'Links cannot be mailed until an administrator sets SHEETMILL_PUBLIC_URL. Attach the files instead.',
    zh: '管理员设置 SHEETMILL_PUBLIC_URL 后才能通过邮件发送链接。可改为以附件发送。',
  }),
  mail_needs_addresses: () => ({
    en: 'No part has an address. Enter them in the list of recipients, or split again with a column of addresses.',
    zh: '没有任何一份填有邮箱。请在收件人列表中填写，或指定邮箱列后重新拆分。',
  }),
  mail_placeholder_unknown: ({ placeholder, known }: { placeholder: string; known: string[] }) => ({
    en: `A mail cannot use {${placeholder}}. It can use {key}, {file}, {sheet}, {date}, {index}, {link} in its text, and a column that the parts show and that has one value in each${known.length > 0 ? `: ${listed(known).en}` : ', if they were split with addresses'}.`,
    zh: `邮件中不能使用 {${placeholder}}。可以使用 {key}、{file}、{sheet}、{date}、{index}，正文中的 {link}，以及各份中保留且只有一个值的列${known.length > 0 ? `：${listed(known).zh}` : '（拆分时需指定邮箱列）'}。`,
  }),
  not_one_address: () => ({
    en: 'Give one mail address, such as ann@example.com.',
    zh: '请填写一个邮箱地址，例如 ann@example.com。',
  }),
  mail_going_out: () => ({
    en: 'This recipient’s mail is going out right now. Try again in a moment.',
    zh: '正在给此收件人发送邮件，请稍后再试。',
  }),
  too_many_trials: ({ seconds }: { seconds: number }) => ({
    en: `That is many samples at once. Try again in ${counted(seconds, 'second')}.`,
    zh: `样例邮件发送过于频繁，请在 ${figure(seconds)} 秒后重试。`,
  }),

  ask_confirm_send: ({ count, attach }: { count: number; attach: boolean }) => ({
    en: `Send ${counted(count, 'mail')}, each with ${attach ? 'its recipient’s file attached' : 'a link to its recipient’s file'}? A mail cannot be taken back.`,
    zh: `发送 ${figure(count)} 封邮件，每封${attach ? '附上收件人自己的文件' : '含有收件人自己文件的链接'}？邮件发出后无法撤回。`,
  }),
  choice_send_now: ({ count }: { count: number }) => ({
    en: `Send ${counted(count, 'mail')}`,
    zh: `发送 ${figure(count)} 封邮件`,
  }),
  send_unaddressed: ({ count }: { count: number }) => ({
    en: `${counted(count, 'part has', 'parts have')} no address, and so no mail.`,
    zh: `有 ${figure(count)} 份没有邮箱，不会发送。`,
  }),
  send_leaves_uncertain: ({ count }: { count: number }) => ({
    en: `${counted(count, 'earlier mail')} may or may not have gone out, and only you can send ${count === 1 ? 'it' : 'them'} again.`,
    zh: `此前有 ${figure(count)} 封邮件无法确定是否已发出，需由您手动重发。`,
  }),
  send_repeats: ({ count }: { count: number }) => ({
    en: `${counted(count, 'recipient has', 'recipients have')} had a mail before, or may have.`,
    zh: `有 ${figure(count)} 位收件人此前已收到（或可能已收到）邮件。`,
  }),
  sending: ({ done, count }: { done: number; count: number }) => ({
    en: `Sending mail ${figure(Math.min(done + 1, count))} of ${figure(count)}`,
    zh: `正在发送第 ${figure(Math.min(done + 1, count))} 封，共 ${figure(count)} 封`,
  }),
  send_waiting: ({ seconds }: { seconds: number }) => ({
    en: `The mail server is busy or away. Trying again in ${counted(seconds, 'second')}`,
    zh: `邮件服务器繁忙或无法连接，${figure(seconds)} 秒后重试`,
  }),
  send_done: ({ sent, failed, uncertain }: Tally) => ({
    en: `${counted(sent, 'mail was', 'mails were')} sent.${failed > 0 ? ` ${figure(failed)} failed.` : ''}${uncertain > 0 ? ` ${figure(uncertain)} may or may not have gone out.` : ''}`,
    zh: `已发送 ${figure(sent)} 封邮件。${failed > 0 ? `${figure(failed)} 封发送失败。` : ''}${uncertain > 0 ? `${figure(uncertain)} 封无法确定是否已发出。` : ''}`,
  }),
  send_to_nobody: () => ({
    en: 'Nobody is waiting for a mail, so none was sent.',
    zh: '没有待发送的收件人，未发送任何邮件。',
  }),
  send_restored: () => ({
    en: 'Stopped by a restore from a backup. Its remaining mails may have gone out since the backup was made.',
    zh: '因从备份恢复而停止。其余邮件可能在备份之后已经发出。',
  }),

  mail_server_failed: ({ words }: Words) => ({
    en: `The mail server cannot be used: “${words}”. An administrator can test it under Admin, Mail.`,
    zh: `无法使用邮件服务器：“${words}”。管理员可在“管理 → 邮件”中测试。`,
  }),
  mail_refused: ({ words }: Words) => ({
    en: `The mail server refused it: “${words}”`,
    zh: `邮件服务器拒绝了此邮件：“${words}”`,
  }),
  mail_deferred: ({ words }: Words) => ({
    en: `The mail server would not take it now: “${words}”. Send it again later.`,
    zh: `邮件服务器暂时不接收：“${words}”。请稍后重发。`,
  }),
  mail_too_large: ({ words }: Words) => ({
    en: `The attachment is too large for the mail server: “${words}”. Send a link instead.`,
    zh: `附件超过了邮件服务器的大小限制：“${words}”。请改为发送链接。`,
  }),
  mail_unanswered: () => ({
    en: 'The sending was cut off before the mail server’s answer was noted. Ask whether it arrived before you send it again.',
    zh: '尚未记录邮件服务器的答复，发送就中断了。请先询问对方是否收到，再决定是否重发。',
  }),
  trial_sent: ({ to }: { to: string }) => ({
    en: `The mail server took the mail to ${to}.`,
    zh: `邮件服务器已接收发往 ${to} 的邮件。`,
  }),
  trial_failed: ({ words }: Words) => ({ en: `The mail was not sent: “${words}”`, zh: `邮件未能发出：“${words}”` }),

  letter_attached: ({ file }: { file: string }) => ({
    en: `Your file, ${file}, is attached.`,
    zh: `您的文件 ${file} 见附件。`,
  }),
  letter_link: ({ file, url }: { file: string; url: string }) => ({
    en: `Download your file, ${file}:\n${url}`,
    zh: `请下载您的文件 ${file}：\n${url}`,
  }),
  letter_link_terms: ({ until }: { until: string }) => ({
    en: `The link is for you alone, and works until ${until}.`,
    zh: `此链接仅供您本人使用，有效期至 ${until}。`,
  }),
  letter_protected: () => ({ en: 'The file opens with your password.', zh: '打开文件需要输入您的密码。' }),
  letter_sample_subject: ({ subject }: { subject: string }) => ({
    en: `[Sample] ${subject}`,
    zh: `【样例】${subject}`,
  }),
  letter_test_subject: () => ({ en: 'A test from Sheetmill', zh: 'Sheetmill 测试邮件' }),
  letter_test: () => ({
    en: 'Sheetmill can send mail through this server.',
    zh: 'Sheetmill 可以通过此服务器发送邮件。',
  }),

  recipe_not_found: ({ name }: { name: string }) => ({
    en: `You have no recipe called “${name}”.`,
    zh: `您没有名为“${name}”的方案。`,
  }),
  recipe_name_taken: ({ name }: { name: string }) => ({
    en: `You already have a recipe called “${name}”. Choose another name.`,
    zh: `已有名为“${name}”的方案，请换一个名称。`,
  }),
  recipe_needs_new_split: () => ({
    en: 'This split is older than recipes. Run it again, and save that one.',
    zh: '此次拆分早于方案功能。请重新运行一次，再保存为方案。',
  }),
  too_many_recipes: ({ most }: { most: number }) => ({
    en: `You can keep ${figure(most)} recipes. Delete one first.`,
    zh: `最多只能保存 ${figure(most)} 个方案，请先删除一个。`,
  }),
  extra_file_not_taken: () => ({
    en: 'Send one file, in a field that this kind of task takes beside its first file.',
    zh: '请只上传一个文件，且字段必须是此类任务在主文件之外接受的字段。',
  }),
} satisfies Catalog;
