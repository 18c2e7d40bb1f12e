<script setup lang="ts">
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { figure, type Overview } from '#contract';
import { formatBytes, formatDuration } from '../../i18n/format.js';
import { t } from './words.js';

const props = defineProps<{ overview: Overview }>();

const tiles = computed(() => {
  const { queue, workers } = props.overview;
  const slots = workers.reduce((sum, { concurrency }) => sum + concurrency, 0);
  const wait = queue.queued > 0 ? t.longestWait(formatDuration(queue.longest_wait_seconds)) : t.nobodyWaits;
  return [
    { status: 'queued', title: t.queued, count: queue.queued, note: wait },
    { status: 'running', title: t.running, count: queue.running, note: t.slots(slots) },
    { status: 'action_required', title: t.asking, count: queue.action_required, note: t.holdNoWorker },
  ];
});
const disk = computed(() => props.overview.disk);
</script>

<template>
  <div class="tiles">
    <RouterLink
      v-for="{ status, title, count, note } in tiles"
      :key="status"
      class="card tile"
      :to="{ path: '/admin/tasks', query: { status } }"
    >
      <span class="soft">{{ title }}</span>
      <strong>{{ figure(count) }}</strong>
      <span class="soft small">{{ note }}</span>
    </RouterLink>
    <div class="card tile">
      <span class="soft">{{ t.disk }}</span>
      <span class="cluster amount">
        <strong>{{ formatBytes(disk.file_bytes + disk.database_bytes) }}</strong>
        <span v-if="disk.free_bytes !== null" class="soft small">{{ t.free(formatBytes(disk.free_bytes)) }}</span>
      </span>
      <span class="soft small">{{ t.diskParts(formatBytes(disk.file_bytes), formatBytes(disk.database_bytes)) }}</span>
    </div>
  </div>
</template>

<style scoped>
.tiles {
  display: grid;
  grid-template-columns: repeat(4, minmax(0, 1fr));
  gap: 16px;
}
.tile {
  display: grid;
  align-content: start;
  padding-block: 16px;
  color: inherit;
  text-decoration: none;
}
a.tile:hover {
  border-color: var(--accent-line);
}
strong {
  font-size: 28px;
  font-weight: 650;
  line-height: 1.4;
  letter-spacing: -0.02em;
}
.amount {
  align-items: baseline;
  row-gap: 0;
}
@media (max-width: 860px) {
  .tiles {
    grid-template-columns: repeat(2, minmax(0, 1fr));
  }
}
</style>
