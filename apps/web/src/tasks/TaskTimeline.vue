<script setup lang="ts">
import { watch } from 'vue';
import type { Task, TimelineEntry } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';
import { formatMoment } from '../i18n/format.js';
import { wordFor, words } from '../i18n/words.js';
import LoadState from '../ui/LoadState.vue';
import { STATUS_TONES, statusNames } from './names.js';
import { optionName, optionValue } from './option-names.js';
import { t } from './words.js';

const eventNames = words({
  created: { en: 'Created', zh: '已创建' },
  started: { en: 'Started', zh: '开始处理' },
  asked: { en: 'Asked a question', zh: '提出问题' },
  answered: { en: 'Answered', zh: '已回答' },
  lost: { en: 'Its worker stopped unexpectedly', zh: '处理进程意外停止' },
  released: { en: 'Queued again for a server restart', zh: '因服务器重启而重新排队' },
  expired: { en: 'Its files were removed', zh: '文件已清除' },
});

const props = defineProps<{ task: Task }>();

const path = `/tasks/${props.task.task_id}/timeline`;
const timeline = useLoad(() => api.get<{ items: TimelineEntry[] }>(path));
// Progress changes the task many times a second, and adds nothing to its timeline.
watch([() => props.task.status, () => props.task.attempt, () => props.task.expired], timeline.reload);

const titleOf = ({ event, status }: TimelineEntry): string =>
  event === 'ended' ? statusNames[status] : wordFor(eventNames, event);

function noteOf({ event, attempt, actor, question, answer }: TimelineEntry): string {
  const given = Object.entries(answer ?? {}).filter(([, value]) => value !== null);
  return [
    question && optionName(question),
    ...given.map(
      ([option, value]) => `${optionName(option)}: ${optionValue(option, value, props.task.options.dataset)}`,
    ),
    event === 'started' && t.attempt(attempt),
    actor,
  ]
    .filter(Boolean)
    .join(' · ');
}
</script>

<template>
  <section class="card stack">
    <h2>{{ t.timeline }}</h2>
    <LoadState v-slot="{ data }" :load="timeline">
      <ol class="bare-list">
        <li
          v-for="(entry, index) in data.items"
          :key="index"
          :class="`tone-${entry.event === 'ended' ? STATUS_TONES[entry.status] : 'neutral'}`"
        >
          <div class="cluster spread">
            <span>{{ titleOf(entry) }}</span>
            <time class="soft small figures" :datetime="entry.at">{{ formatMoment(entry.at, 'medium') }}</time>
          </div>
          <p class="soft small">{{ noteOf(entry) }}</p>
        </li>
      </ol>
    </LoadState>
  </section>
</template>

<style scoped>
li {
  position: relative;
  padding: 0 0 14px 22px;
}
li:last-child {
  padding-bottom: 0;
}
li .cluster {
  row-gap: 0;
}
li::before {
  content: '';
  position: absolute;
  top: 7px;
  left: 0;
  width: 9px;
  height: 9px;
  border-radius: 50%;
  background: var(--tone);
}
.tone-neutral::before {
  background: var(--line-strong);
}
li:not(:last-child)::after {
  content: '';
  position: absolute;
  inset: 20px auto -3px 4px;
  border-left: 1px solid var(--line);
}
</style>
