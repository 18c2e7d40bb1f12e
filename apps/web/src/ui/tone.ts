import { CircleCheckFilled, CircleCloseFilled, InfoFilled, RemoveFilled, WarningFilled } from '@element-plus/icons-vue';
import type { Component } from 'vue';

/** What a colour means. The class `tone-<name>` gives the colour itself. */
export type Tone = 'neutral' | 'success' | 'info' | 'warning' | 'danger';

export const TONE_ICONS: Record<Tone, Component> = {
  neutral: RemoveFilled,
  success: CircleCheckFilled,
  info: InfoFilled,
  warning: WarningFilled,
  danger: CircleCloseFilled,
};
