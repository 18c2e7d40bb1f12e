<script setup lang="ts">
import { Connection, Plus } from '@element-plus/icons-vue';
import { ElButton, ElDialog } from 'element-plus';
import { ref, useTemplateRef } from 'vue';
import type { AddedWebhook, Webhook } from '#contract';
import SecretBox from '../../account/SecretBox.vue';
import { api } from '../../api/client.js';
import { useLoad } from '../../api/useLoad.js';
import EmptyState from '../../ui/EmptyState.vue';
import LoadState from '../../ui/LoadState.vue';
import PageHeading from '../../ui/PageHeading.vue';
import { sections } from '../words.js';
import AddWebhookForm from './AddWebhookForm.vue';
import WebhookCard from './WebhookCard.vue';
import { t } from './words.js';

const webhooks = useLoad(() => api.get<{ items: Webhook[] }>('/admin/webhooks'));

/** The dialog adds a webhook, and then shows its secret. */
const open = ref(false);
const secret = ref<string>();
const body = useTemplateRef('body');
const focusFirst = (): void => body.value?.querySelector<HTMLElement>('input, button')?.focus();

function showSecret(added: AddedWebhook): void {
  secret.value = added.secret;
  void webhooks.reload().then(focusFirst);
}
</script>

<template>
  <PageHeading :title="sections.webhooks" :lead="t.lead">
    <ElButton type="primary" :icon="Plus" @click="open = true">{{ t.add }}</ElButton>
  </PageHeading>
  <LoadState v-slot="{ data }" :load="webhooks">
    <section v-if="data.items.length === 0" class="card"><EmptyState :icon="Connection" :title="t.none" /></section>
    <WebhookCard v-for="webhook in data.items" :key="webhook.id" :webhook="webhook" @removed="webhooks.reload" />
  </LoadState>

  <ElDialog
    v-model="open"
    :title="secret ? t.secret : t.add"
    width="500"
    :close-on-click-modal="false"
    destroy-on-close
    @opened="focusFirst"
    @closed="secret = undefined"
  >
    <div ref="body" class="stack">
      <template v-if="secret">
        <p>{{ t.secretText }}</p>
        <SecretBox :secret="secret" />
        <div>
          <ElButton type="primary" @click="open = false">{{ t.done }}</ElButton>
        </div>
      </template>
      <AddWebhookForm v-else @added="showSecret" @cancel="open = false" />
    </div>
  </ElDialog>
</template>
