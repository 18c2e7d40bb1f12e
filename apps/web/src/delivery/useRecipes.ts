import { createGlobalState } from '@vueuse/core';
import type { Recipe } from '#contract';
import { api } from '../api/client.js';
import { type Load, useLoad } from '../api/useLoad.js';

export const recipePath = (name: string): string => `/recipes/${encodeURIComponent(name)}`;

/** The caller's recipes, the newest first. */
export const useRecipes = createGlobalState((): Load<Recipe[]> =>
  useLoad(async () => (await api.get<{ items: Recipe[] }>('/recipes')).items),
);
