<script setup lang="ts">
import { ElSwitch } from 'element-plus';
import { computed } from 'vue';
import { type JudgedItem, PLACE_NAMES } from '#contract';
import { words } from '../i18n/words.js';
import { doubtNames, t } from './words.js';

/** What stands around the data: first what may tell of other parts, then what everyone gets. */
const props = defineProps<{ items: JudgedItem[]; busy: boolean }>();
const emit = defineEmits<{ keep: [ids: string[]] }>();

const placeNames = words(PLACE_NAMES);
const sections = computed(() =>
  [
    { title: t.doubtfulItems, items: props.items.filter(({ reason }) => reason) },
    { title: t.commonItems, items: props.items.filter(({ reason }) => !reason) },
  ].filter(({ items }) => items.length > 0),
);

function set(changed: JudgedItem, keep: boolean): void {
  const kept = props.items.filter((item) => (item === changed ? keep : item.verdict === 'kept'));
  emit(
    'keep',
    kept.map(({ id }) => id),
  );
}
</script>

<template>
  <section v-for="{ title, items: listed } in sections" :key="title" class="stack items" :aria-label="title">
    <h3>{{ title }}</h3>
    <ul class="bare-list" tabindex="0">
      <li v-for="item in listed" :key="item.id">
        <div>
          <p v-if="item.text" class="quote" :class="{ gone: item.verdict === 'left_out' }" :title="item.text">
            {{ item.text }}
          </p>
          <p class="soft small">{{ placeNames[item.place] }} · {{ item.where }}</p>
          <p v-if="item.reason" class="small reason">{{ doubtNames[item.reason] }}</p>
          <p v-else-if="item.verdict === 'recomputed'" class="soft small">{{ t.recomputed }}</p>
        </div>
        <ElSwitch
          v-if="item.reason"
          :model-value="item.verdict === 'kept'"
          :disabled="busy"
          :aria-label="t.keepItem(item.text || item.where)"
          :active-text="t.keep"
          size="small"
          @change="set(item, $event === true)"
        />
      </li>
    </ul>
  </section>
</template>

<style scoped>
.items {
  gap: 6px;
}
ul {
  max-height: 280px;
  overflow-y: auto;
  border: 1px solid var(--line);
  border-radius: 10px;
}
li {
  display: grid;
  grid-template-columns: minmax(0, 1fr) auto;
  align-items: start;
  gap: 10px;
  padding: 8px 12px;
  overflow-wrap: anywhere;
}
li + li {
  border-top: 1px solid var(--line);
}
.quote {
  display: -webkit-box;
  overflow: hidden;
  font-size: 13px;
  -webkit-box-orient: vertical;
  -webkit-line-clamp: 3;
}
.gone {
  color: var(--ink-soft);
}
.reason {
  color: var(--warning);
}
</style>
