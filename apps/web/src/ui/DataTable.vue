<script setup lang="ts" generic="Row">
export interface Column {
  /** Names the slot that draws the cell. Without that slot, the cell shows the row's property of this name. */
  name: string;
  title: string;
  /** Aligns to the right, as for figures and buttons. */
  end?: boolean;
  /** Left out on a phone. */
  wideOnly?: boolean;
  /** For the last column: stays in view while the others scroll. */
  pinned?: boolean;
  /** Takes more lines instead of being cut, as for names that differ only in their ends. */
  wraps?: boolean;
}

defineProps<{ label: string; columns: Column[]; rows: Row[] }>();
defineSlots<Record<string, (props: { row: Row }) => unknown>>();

const classesOf = (column: Column): object => ({
  end: column.end,
  pinned: column.pinned,
  whole: column.wraps,
  'wide-only': column.wideOnly,
});
</script>

<template>
  <div class="scroller" role="group" :aria-label="label" tabindex="0">
    <table :aria-label="label">
      <thead>
        <tr>
          <th v-for="column in columns" :key="column.name" scope="col" :class="classesOf(column)">
            {{ column.title }}
          </th>
        </tr>
      </thead>
      <tbody>
        <tr v-for="(row, index) in rows" :key="index">
          <td v-for="column in columns" :key="column.name" :class="classesOf(column)">
            <slot v-if="$slots[column.name]" :name="column.name" :row="row" />
            <template v-else>{{ row[column.name as keyof Row] }}</template>
          </td>
        </tr>
      </tbody>
    </table>
  </div>
</template>

<style scoped>
.scroller {
  position: relative;
  overflow-x: auto;
}
table {
  width: 100%;
  border-collapse: collapse;
}
th,
td {
  max-width: 340px;
  padding: 10px 12px;
  overflow: hidden;
  border-bottom: 1px solid var(--line);
  text-align: left;
  text-overflow: ellipsis;
  white-space: nowrap;
}
th {
  padding-block: 8px;
  color: var(--ink-soft);
  font-size: 13px;
  font-weight: 550;
}
tr {
  background: var(--surface);
}
tbody tr:hover {
  background: var(--sunken);
}
td :deep(a) {
  text-decoration: none;
}
td :deep(a:hover) {
  text-decoration: underline;
}
td.whole {
  min-width: 5em;
  overflow-wrap: anywhere;
  white-space: normal;
}
.pinned {
  position: sticky;
  right: 0;
  background: inherit;
}
.end {
  font-variant-numeric: tabular-nums;
  text-align: right;
}
@media (max-width: 640px) {
  th,
  td {
    max-width: 170px;
    padding-inline: 6px;
  }
  .pinned {
    position: static;
  }
}
</style>
