<script setup lang="ts">
import { figure, type MailSetup, type Trial } from '#contract';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import TrialForm from '../../delivery/TrialForm.vue';
import { words } from '../../i18n/words.js';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import ToneNote from '../../ui/ToneNote.vue';
import { sections } from '../words.js';

const t = words({
  lead: {
    en: 'The server through which parts are mailed to their recipients.',
    zh: '用于把拆分结果发给收件人的邮件服务器。',
  },
  none: {
    en: 'No mail server is set up, so senders copy links instead. To send mail, set SHEETMILL_SMTP_URL and SHEETMILL_MAIL_FROM, and restart Sheetmill.',
    zh: '尚未配置邮件服务器，发送人可改为复制链接。如需发送邮件，请设置 SHEETMILL_SMTP_URL 和 SHEETMILL_MAIL_FROM，然后重启 Sheetmill。',
  },
  server: { en: 'Server', zh: '服务器' },
  from: { en: 'Sender', zh: '发件人' },
  rate: { en: 'Mails a minute', zh: '每分钟邮件数' },
  links: { en: 'Links lead to', zh: '链接地址' },
  noLinks: {
    en: 'Not set: only attachments can be mailed. Set SHEETMILL_PUBLIC_URL.',
    zh: '未设置，只能以附件发送。请设置 SHEETMILL_PUBLIC_URL。',
  },
  test: { en: 'Send a test mail', zh: '发送测试邮件' },
});

const setup = useLoad(() => api.get<MailSetup>('/admin/mail'));
const test = (to: string): Promise<Trial> => api.post('/admin/mail/test', { to });
</script>

<template>
  <PageHeading :title="sections.mail" :lead="t.lead" />
  <section class="card stack">
    <LoadState v-slot="{ data }" :load="setup">
      <template v-if="data.server">
        <dl>
          <dt class="soft">{{ t.server }}</dt>
          <dd>{{ data.server }}</dd>
          <dt class="soft">{{ t.from }}</dt>
          <dd>{{ data.from }}</dd>
          <dt class="soft">{{ t.rate }}</dt>
          <dd>{{ figure(data.mails_per_minute) }}</dd>
          <dt class="soft">{{ t.links }}</dt>
          <dd>{{ data.public_url ?? t.noLinks }}</dd>
        </dl>
        <TrialForm :action="t.test" :send="test" />
      </template>
      <ToneNote v-else tone="info">{{ t.none }}</ToneNote>
    </LoadState>
  </section>
</template>

<style scoped>
dl {
  display: grid;
  grid-template-columns: auto minmax(0, 1fr);
  gap: 8px 24px;
  overflow-wrap: anywhere;
}
</style>
