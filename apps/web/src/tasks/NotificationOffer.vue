<script setup lang="ts">
import { Bell } from '@element-plus/icons-vue';
import { ElButton } from 'element-plus';
import { askForNotifications, canOfferNotifications } from './system-notification.js';
import { t } from './words.js';
</script>

<template>
  <ElButton v-if="canOfferNotifications" link type="primary" :icon="Bell" @click="askForNotifications">
    {{ t.offerNotification }}
  </ElButton>
</template>
