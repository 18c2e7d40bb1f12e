<script setup lang="ts">
import { Document, Download, Link } from '@element-plus/icons-vue';
import { useDark, useTitle } from '@vueuse/core';
import { ElButton } from 'element-plus';
import { computed, ref, watchEffect } from 'vue';
import { API_PREFIX, type LinkedPart } from '#contract';
import { readReply, serverUrl } from '../api/client.js';
import { isRefusal, messageOf, unreachable } from '../api/problem.js';
import { saveReply } from '../api/save-reply.js';
import { useLoad } from '../api/useLoad.js';
import HandIn from '../collect/HandIn.vue';
import { formatBytes, formatMoment } from '../i18n/format.js';
import { language, locale } from '../i18n/language.js';
import { words } from '../i18n/words.js';
import EmptyState from '../ui/EmptyState.vue';
import IconBadge from '../ui/IconBadge.vue';
import LoadState from '../ui/LoadState.vue';
import ToneNote from '../ui/ToneNote.vue';
import { common } from '../ui/words.js';

/** All that a recipient sees. It stands alone: they have no account, and are no guest. */
const props = defineProps<{ token: string }>();

const t = words({
  title: { en: 'A file for you', zh: '您有一份文件' },
  from: (sender: string) => ({ en: `${sender} has sent you a file`, zh: `${sender} 给您发来一份文件` }),
  until: (moment: string) => ({ en: `Available until ${moment}`, zh: `可在 ${moment} 之前下载` }),
  isProtected: {
    en: 'It opens with your password, which the sender can tell you.',
    zh: '打开文件需要密码，如不清楚请询问发送人。',
  },
  gone: { en: 'No file here', zh: '无法获取文件' },
  saved: { en: 'The file is among your downloads.', zh: '文件已保存到您的下载内容中。' },
  otherLanguage: { en: '中文', zh: 'English' },
});

const headers = { Authorization: `Bearer ${props.token}` };
const linkUrl = (path = ''): string => serverUrl(`${API_PREFIX}/link${path}`);

const part = useLoad(async () => {
  const response = await fetch(linkUrl(), { headers }).catch(() => Promise.reject(unreachable()));
  return readReply<LinkedPart>(response.status, await response.json().catch(() => null));
});

const busy = ref(false);
const outcome = ref<{ fault?: string }>();

async function download(name: string): Promise<void> {
  [busy.value, outcome.value] = [true, undefined];
  outcome.value = await saveReply(linkUrl('/download'), name, 'GET', headers).then(
    () => ({}),
    (error: unknown) => ({ fault: messageOf(error) }),
  );
  busy.value = false;
}

const other = computed(() => (language.value === 'en' ? 'zh' : 'en'));
useDark({ storageKey: 'sheetmill.theme', disableTransition: false });
useTitle(() => t.title);
watchEffect(() => (document.documentElement.lang = locale.value));
</script>

<template>
  <main class="stack">
    <section class="card stack">
      <template v-if="isRefusal(part.error, 'not_found')">
        <h1 class="visually-hidden">{{ t.title }}</h1>
        <EmptyState :icon="Link" :title="t.gone" :text="messageOf(part.error)" />
      </template>
      <LoadState v-else v-slot="{ data }" :load="part">
        <IconBadge class="badge" :icon="Document" tone="success" />
        <h1>{{ data.sender ? t.from(data.sender) : t.title }}</h1>
        <div>
          <h2>{{ data.file }}</h2>
          <p class="soft">{{ formatBytes(data.bytes) }} · {{ t.until(formatMoment(data.expires_at)) }}</p>
        </div>
        <ElButton type="primary" size="large" :icon="Download" :loading="busy" @click="download(data.file)">{{
          common.download
        }}</ElButton>
        <p v-if="data.protected" class="soft">{{ t.isProtected }}</p>
        <ToneNote v-if="outcome" class="outcome" :tone="outcome.fault ? 'danger' : 'success'" role="status">{{
          outcome.fault ?? t.saved
        }}</ToneNote>
      </LoadState>
    </section>
    <HandIn v-if="part.data?.fill_in" :token="token" />
    <ElButton text :lang="other" @click="language = other">{{ t.otherLanguage }}</ElButton>
  </main>
</template>

<style scoped>
main {
  max-width: 460px;
  margin: 0 auto;
  padding: 10vh var(--gutter) var(--gutter);
  text-align: center;
}
.badge {
  justify-self: center;
}
.outcome {
  text-align: start;
}
.el-button--large {
  height: 48px;
}
</style>
