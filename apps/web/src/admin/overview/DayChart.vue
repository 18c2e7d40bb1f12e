<script setup lang="ts">
import { DataAnalysis } from '@element-plus/icons-vue';
import { computed } from 'vue';
import { RouterLink } from 'vue-router';
import { figure, type Overview, type Status } from '#contract';
import { locale } from '../../i18n/language.js';
import { statusNames } from '../../tasks/names.js';
import type { Tone } from '../../ui/tone.js';
import EmptyState from '../../ui/EmptyState.vue';
import { t } from './words.js';

const props = defineProps<{ days: Overview['days'] }>();

const LABELS_AT_MOST = 4;
const sum = (counts: number[]): number => counts.reduce((total, count) => total + count, 0);

const series = computed<{ tone: Tone; name: string; statuses: Status[] }[]>(() => [
  { tone: 'success', name: statusNames.success, statuses: ['success'] },
  { tone: 'warning', name: statusNames.partial_success, statuses: ['partial_success'] },
  { tone: 'danger', name: statusNames.error, statuses: ['error', 'interrupted'] },
  { tone: 'neutral', name: statusNames.cancelled, statuses: ['cancelled'] },
  { tone: 'info', name: t.active, statuses: ['queued', 'running', 'action_required'] },
]);

const bars = computed(() =>
  props.days.map(({ day, tasks }, index, { length }) => {
    const parts = series.value.map((one) => ({
      ...one,
      count: sum(one.statuses.map((status) => tasks[status] ?? 0)),
    }));
    const date = new Date(`${day}T00:00`).toLocaleDateString(locale.value, { month: 'short', day: 'numeric' });
    const present = parts.filter(({ count }) => count > 0);
    return {
      day,
      parts,
      present,
      total: sum(parts.map(({ count }) => count)),
      label: (length - 1 - index) % Math.ceil(length / LABELS_AT_MOST) === 0 ? date : '',
      summary: [date, ...present.map(({ name, count }) => `${name} ${figure(count)}`)].join(' · '),
    };
  }),
);
const totals = computed(() => series.value.map((_, index) => sum(bars.value.map(({ parts }) => parts[index].count))));

/** A round number, whose half is whole too. */
const top = computed(() => {
  const highest = Math.max(2, ...bars.value.map(({ total }) => total));
  const step = 2 * 10 ** Math.floor(Math.log10(highest / 2));
  return Math.ceil(highest / step) * step;
});
</script>

<template>
  <section class="card stack">
    <div class="cluster spread">
      <h2>{{ t.byDay }}</h2>
      <ul class="cluster bare-list legend small figures">
        <li v-for="({ tone, name }, index) in series" :key="tone">
          <i :class="`fill-${tone}`" /><span class="soft">{{ name }}</span> {{ figure(totals[index]) }}
        </li>
      </ul>
    </div>
    <EmptyState v-if="sum(totals) === 0" :icon="DataAnalysis" :title="t.noTasks" />
    <div v-else class="plot soft figures">
      <div class="scale" aria-hidden="true">
        <span v-for="tick in [top, top / 2, 0]" :key="tick">{{ figure(tick) }}</span>
      </div>
      <ol class="bare-list days">
        <li v-for="{ day, present, total, label, summary } in bars" :key="day">
          <RouterLink
            v-if="total > 0"
            :to="{ path: '/admin/tasks', query: { from: day, to: day } }"
            :title="summary"
            :aria-label="summary"
          >
            <i
              v-for="{ tone, count } in present"
              :key="tone"
              :class="`fill-${tone}`"
              :style="{ height: `${(100 * count) / top}%` }"
            />
          </RouterLink>
          <span v-if="label" aria-hidden="true">{{ label }}</span>
        </li>
      </ol>
    </div>
  </section>
</template>

<style scoped src="./fills.css"></style>
<style scoped>
.plot {
  display: flex;
  gap: 10px;
  height: 200px;
  margin: 8px 14px 22px 0;
  font-size: 12px;
}
.scale {
  display: grid;
  align-content: space-between;
  line-height: 0;
  text-align: right;
}
.days {
  display: flex;
  flex: 1;
  border-bottom: 1px solid var(--line-strong);
  background: linear-gradient(var(--line) 1px, transparent 1px) 0 0 / 100% 50%;
}
.days li {
  position: relative;
  flex: 1;
}
.days a {
  display: flex;
  flex-direction: column-reverse;
  align-items: center;
  height: 100%;
  outline-offset: -2px;
}
.days a:hover {
  background: var(--sunken);
}
.days i {
  width: min(68%, 44px);
  min-height: 2px;
}
.days i:last-child {
  border-radius: 3px 3px 0 0;
}
.days span {
  position: absolute;
  top: calc(100% + 6px);
  left: 50%;
  white-space: nowrap;
  translate: -50%;
}
</style>
