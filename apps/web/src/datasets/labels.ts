import { createGlobalState } from '@vueuse/core';
import type { Dataset, Page } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';

export const listDatasets = async (): Promise<Dataset[]> =>
  (await api.get<Page<Dataset>>('/datasets', { page_size: 500 })).items;

// A task names its dataset and fields by code. The codes stand in until the titles are here.
const useDatasets = createGlobalState(() => useLoad(listDatasets));
const datasetNamed = (name: unknown): Dataset | undefined => useDatasets().data?.find((one) => one.name === name);

export const datasetTitle = (name: string): string => datasetNamed(name)?.title ?? name;

export const fieldLabel = (dataset: unknown, field: { name: string; title: string }): string =>
  datasetNamed(dataset)?.fields.find(({ name }) => name === field.name)?.label ?? field.title;
