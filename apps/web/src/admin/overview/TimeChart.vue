<script setup lang="ts">
import { computed } from 'vue';
import type { Overview } from '#contract';
import { formatDuration } from '../../i18n/format.js';
import { wordFor } from '../../i18n/words.js';
import { kindNames } from '../../tasks/names.js';
import { t } from './words.js';

const props = defineProps<{ times: Overview['times'] }>();

const longest = computed(() =>
  Math.max(...props.times.flatMap((kind) => [kind.waited_seconds.p95, kind.ran_seconds.p95])),
);
const barOf = (seconds: number): { width: string } => ({ width: `${(100 * seconds) / longest.value}%` });
const shown = (seconds: number): string =>
  seconds < 1 ? t.milliseconds(Math.round(seconds * 1000)) : formatDuration(seconds);

const stagesOf = ({
  waited_seconds,
  ran_seconds,
}: Overview['times'][number]): ({ name: string } & typeof ran_seconds)[] => [
  { name: t.waited, ...waited_seconds },
  { name: t.ran, ...ran_seconds },
];
</script>

<template>
  <section class="card stack">
    <h2>{{ t.times }}</h2>
    <p v-if="times.length === 0" class="soft">{{ t.noTimes }}</p>
    <table v-else class="figures">
      <thead class="legend soft small">
        <tr>
          <td colspan="2" />
          <th scope="col"><i class="fill-success" />{{ t.median }}</th>
          <th scope="col"><i class="fill-faint" />{{ t.p95 }}</th>
        </tr>
      </thead>
      <tbody v-for="kind in times" :key="kind.kind">
        <tr>
          <th colspan="4" scope="rowgroup">
            {{ wordFor(kindNames, kind.kind) }} <span class="soft small">{{ t.tasks(kind.tasks) }}</span>
          </th>
        </tr>
        <tr v-for="{ name, median, p95 } in stagesOf(kind)" :key="name">
          <th scope="row" class="soft">{{ name }}</th>
          <td class="bar">
            <div class="track">
              <i class="fill-faint" :style="barOf(p95)" /><i class="fill-success" :style="barOf(median)" />
            </div>
          </td>
          <td>{{ shown(median) }}</td>
          <td>{{ shown(p95) }}</td>
        </tr>
      </tbody>
    </table>
  </section>
</template>

<style scoped src="./fills.css"></style>
<style scoped>
table {
  border-collapse: collapse;
}
th,
td {
  padding: 3px 0 3px 14px;
  font-weight: 400;
  text-align: right;
  white-space: nowrap;
}
tbody th {
  padding-left: 0;
  text-align: left;
}
[scope='rowgroup'] {
  font-weight: 600;
}
tbody + tbody [scope='rowgroup'] {
  padding-top: 14px;
}
[scope='rowgroup'] span {
  margin-left: 4px;
  font-weight: 400;
}
.bar {
  width: 100%;
}
</style>
