<script setup lang="ts">
import { Delete } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { computed, ref } from 'vue';
import { RouterLink } from 'vue-router';
import type { Page, Webhook, WebhookDelivery } from '#contract';
import { api } from '../../api/client.js';
import { useAction } from '../../api/useAction.js';
import { useLoad } from '../../api/useLoad.js';
import { useRefresh } from '../../api/useRefresh.js';
import { datasetTitle } from '../../datasets/labels.js';
import { formatMoment } from '../../i18n/format.js';
import { wordFor } from '../../i18n/words.js';
import { kindNames, statusNames } from '../../tasks/names.js';
import { confirmed } from '../../ui/confirm.js';
import DataTable from '../../ui/DataTable.vue';
import LoadState from '../../ui/LoadState.vue';
import PageTurner from '../../ui/PageTurner.vue';
import { common } from '../../ui/words.js';
import { deliveryNames, t } from './words.js';

const REFRESH_MS = 5000;
const TONES = { pending: 'warning', delivered: 'success', failed: 'danger' };

const props = defineProps<{ webhook: Webhook }>();
const emit = defineEmits<{ removed: [] }>();
const path = `/admin/webhooks/${props.webhook.id}`;

const page = ref(1);
const deliveries = useLoad(() =>
  api.get<Page<WebhookDelivery>>(`${path}/deliveries`, { page: page.value, page_size: 10 }),
);
useRefresh(deliveries, REFRESH_MS);

const scope = computed(() => {
  const { kinds, datasets, statuses } = props.webhook;
  const filters = [
    kinds?.map((kind) => wordFor(kindNames, kind)),
    datasets?.map(datasetTitle),
    statuses?.map((status) => wordFor(statusNames, status)),
  ];
  return filters.flatMap((names) => names?.join(', ') ?? []).join(' · ') || t.allTasks;
});

const columns = computed(() => [
  { name: 'event', title: t.event },
  { name: 'when', title: t.when, wideOnly: true },
  { name: 'outcome', title: t.outcome },
  { name: 'actions', title: common.actions, end: true },
]);

const { run } = useAction();
const sendAgain = ({ id }: WebhookDelivery): Promise<void> =>
  run(() => api.post(`${path}/deliveries/${id}/retry`).then(deliveries.reload));

async function askToRemove(): Promise<void> {
  if (!(await confirmed({ title: t.removeTitle, text: t.removeText(props.webhook.url), action: common.delete })))
    return;
  await run(() => api.delete(path));
  emit('removed');
}
</script>

<template>
  <section class="card stack" :aria-label="webhook.url">
    <div class="head">
      <div>
        <h2>{{ webhook.url }}</h2>
        <p class="soft">{{ scope }}</p>
      </div>
      <ElButton text :icon="Delete" :aria-label="t.remove(webhook.url)" @click="askToRemove" />
    </div>
    <LoadState v-slot="{ data }" :load="deliveries">
      <p v-if="data.total === 0" class="soft">{{ t.noDeliveries }}</p>
      <DataTable v-else :label="t.deliveries" :columns="columns" :rows="data.items">
        <template #event="{ row: { event } }">
          <RouterLink class="wraps" :to="`/tasks/${event.data.task_id}`"
            >{{ wordFor(kindNames, event.data.kind) }} · {{ statusNames[event.data.status] }}</RouterLink
          >
        </template>
        <template #when="{ row }">{{ formatMoment(row.event.timestamp, 'medium') }}</template>
        <template #outcome="{ row }">
          <p class="wraps">
            <strong :class="`tone-${TONES[row.status]}`">{{ deliveryNames[row.status] }}</strong>
            {{ row.reply }}
          </p>
          <p class="soft small wraps">
            {{ t.attempts(row.attempts)
            }}<template v-if="row.next_attempt_at">
              · {{ t.next(formatMoment(row.next_attempt_at, 'medium')) }}</template
            >
          </p>
        </template>
        <template #actions="{ row }">
          <ElButton link type="primary" @click="sendAgain(row)">{{ t.sendAgain }}</ElButton>
        </template>
      </DataTable>
      <PageTurner v-model="page" :of="data" />
    </LoadState>
  </section>
</template>

<style scoped>
.head {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  gap: 12px;
}
.wraps {
  white-space: normal;
}
strong {
  color: var(--tone);
  font-weight: 550;
}
</style>
