<script setup lang="ts">
import { useMe } from '../api/useMe.js';

const { me } = useMe();
</script>

<template>
  <span class="soft wide-only">{{ me?.name }}</span>
</template>
