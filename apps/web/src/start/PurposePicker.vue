<script setup lang="ts">
import { ElButton } from 'element-plus';
import { computed } from 'vue';
import { RouterLink, useRouter } from 'vue-router';
import { useAction } from '../api/useAction.js';
import { useTasks } from '../tasks/connection/useTasks.js';
import { type Purpose, PURPOSES } from './purposes.js';
import { purposeWords, t } from './words.js';

defineProps<{ chosen: Purpose }>();
const router = useRouter();
const { store, isShown } = useTasks();
const { run } = useAction();

/** A task in view needs the room. */
const compact = computed(() => store.own.some(({ task_id }) => isShown(task_id)));

const trySample = (purpose: Purpose): Promise<void> =>
  run(async () => (await import('./samples/start-sample.js')).startSample(purpose, router));
</script>

<template>
  <nav class="purposes" :class="compact ? 'compact' : 'full'" :aria-label="t.question">
    <p v-if="!compact" class="soft ask" aria-hidden="true">{{ t.question }}</p>
    <ul class="bare-list">
      <li v-for="({ path, icon }, purpose) in PURPOSES" :key="purpose" :class="{ chosen: purpose === chosen }">
        <RouterLink :to="path">
          <component :is="icon" aria-hidden="true" />
          <span :class="{ roomy: compact }">{{ purposeWords[purpose].name }}</span>
          <span v-if="compact" class="tight">{{ purposeWords[purpose].short }}</span>
        </RouterLink>
        <template v-if="!compact">
          <p class="soft small roomy">{{ purposeWords[purpose].text }}</p>
          <ElButton link type="primary" :aria-label="purposeWords[purpose].trySample" @click="trySample(purpose)">
            {{ t.trySample }}
          </ElButton>
        </template>
      </li>
    </ul>
  </nav>
</template>

<style scoped>
nav {
  max-width: 1200px;
  margin: 0 auto;
  padding: 20px var(--gutter) 0;
}
.ask {
  margin-bottom: 10px;
  font-weight: 550;
}
ul {
  display: flex;
  gap: 12px;
}
li {
  position: relative;
  display: flex;
  border: 1px solid var(--line);
  border-radius: var(--radius);
  background: var(--surface);
  transition: border-color 0.15s;
}
li:hover,
li.chosen {
  border-color: var(--accent);
}
li.chosen {
  background: var(--accent-tint);
}
a {
  display: flex;
  align-items: center;
  gap: 8px;
  outline: none;
  color: var(--ink);
  font-weight: 600;
  line-height: 1.3;
  text-decoration: none;
}
/* The whole card is the link, except for its button. */
a::after {
  content: '';
  position: absolute;
  inset: -1px;
  border-radius: var(--radius);
}
a:focus-visible::after {
  outline: 2px solid var(--accent);
  outline-offset: 2px;
}
svg {
  flex: none;
  width: 18px;
  color: var(--accent);
}
li p {
  margin-bottom: 2px;
}
.el-button {
  position: relative;
  margin-top: auto;
  padding-inline: 0;
}
.full li {
  flex: 1 1 0;
  flex-direction: column;
  align-items: flex-start;
  gap: 4px;
  padding: 16px 14px 12px;
}
.full a {
  flex-direction: column;
  align-items: flex-start;
  white-space: nowrap;
}
.full svg {
  width: 22px;
}
.compact li {
  flex: 1 1 auto;
  justify-content: center;
  padding: 9px 4px;
}
.tight {
  display: none;
}
@media (max-width: 900px) {
  nav {
    padding-top: 14px;
  }
  ul {
    gap: 6px;
  }
  .roomy {
    display: none;
  }
  .tight {
    display: inline;
    font-size: 12.5px;
  }
  .full ul {
    flex-direction: column;
  }
  .full li {
    flex: none;
    flex-direction: row;
    align-items: center;
    justify-content: space-between;
    gap: 8px;
    min-height: 44px;
    padding: 4px 12px;
  }
  .full a {
    flex-direction: row;
    align-items: center;
    white-space: normal;
  }
  .full svg {
    width: 18px;
  }
  .el-button {
    margin-top: 0;
    font-size: 13px;
  }
  .compact li {
    flex: 1 1 0;
    padding: 7px 0 5px;
  }
  .compact a {
    flex-direction: column;
    gap: 2px;
  }
}
</style>
