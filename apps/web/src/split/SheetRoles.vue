<script setup lang="ts">
import { ElOption, ElSelect } from 'element-plus';
import type { Action, SheetRole } from '#contract';
import { roleEffects, roleNames, t } from './role-words.js';

/** Each sheet that is tied to the table, with its first rows, its role, and the one that is proposed. */
defineProps<{
  offers: NonNullable<Action['roles']>;
  roleOf: (sheet: string) => SheetRole;
  /** Not without a column to split by. */
  canSplit: boolean;
}>();
const emit = defineEmits<{ choose: [sheet: string, role: SheetRole] }>();
</script>

<template>
  <ul class="bare-list sheets">
    <li v-for="{ sheet, hidden, role, reason, rows } in offers" :key="sheet">
      <div class="about">
        <p>
          <strong>{{ sheet }}</strong>
          <span v-if="hidden" class="mark small">{{ t.hidden }}</span>
        </p>
        <p class="soft small">{{ t.proposed(roleNames[role]) }} {{ reason }}</p>
        <ElSelect :model-value="roleOf(sheet)" :aria-label="t.roleOf(sheet)" @change="emit('choose', sheet, $event)">
          <ElOption
            v-for="(label, value) in roleNames"
            :key="value"
            :value="value"
            :label="label"
            :disabled="value === 'split' && !canSplit"
          />
        </ElSelect>
        <p class="small" :class="roleOf(sheet) === 'keep' ? 'caution' : 'soft'" aria-live="polite">
          {{ roleEffects[roleOf(sheet)] }}
        </p>
      </div>
      <div v-if="rows.length > 0" class="rows" tabindex="0" role="group" :aria-label="t.firstRowsOf(sheet)">
        <table class="small">
          <tbody>
            <tr v-for="(cells, row) in rows" :key="row">
              <td v-for="(text, column) in cells" :key="column">{{ text }}</td>
            </tr>
          </tbody>
        </table>
      </div>
    </li>
  </ul>
</template>

<style scoped>
.sheets {
  border: 1px solid var(--line);
  border-radius: 10px;
}
li {
  display: flex;
  flex-wrap: wrap;
  align-items: start;
  gap: 12px 24px;
  padding: 14px;
}
li + li {
  border-top: 1px solid var(--line);
}
.about {
  display: grid;
  flex: 1 1 260px;
  gap: 6px;
  min-width: 0;
  overflow-wrap: anywhere;
}
.el-select {
  max-width: 260px;
}
strong {
  font-weight: 600;
}
.mark {
  margin-left: 8px;
  padding: 1px 8px;
  border-radius: 6px;
  background: var(--sunken);
}
.caution {
  color: var(--warning);
}
.rows {
  flex: 1 1 300px;
  min-width: 0;
  overflow-x: auto;
}
table {
  border-collapse: collapse;
}
td {
  min-width: 32px;
  padding: 3px 8px;
  border: 1px solid var(--line);
  white-space: nowrap;
}
</style>
