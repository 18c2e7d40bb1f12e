import { createGlobalState } from '@vueuse/core';
import type { Dataset, Page } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';

const fetchDatasets = async (): Promise<Dataset[]> =>
  (await api.get<Page<Dataset>>('/datasets', { page_size: 500 })).items;

// A task names its dataset and fields by code. The codes stand in until the titles are here.
const useKnownDatasets = createGlobalState(() => useLoad(fetchDatasets));
const datasetNamed = (name: unknown): Dataset | undefined => useKnownDatasets().data?.find((one) => one.name === name);

/** Reads them afresh, which also brings the titles up to date. */
export async function listDatasets(): Promise<Dataset[]> {
  const datasets = await fetchDatasets();
  useKnownDatasets().data = datasets;
  return datasets;
}

export const datasetTitle = (name: string): string => datasetNamed(name)?.title ?? name;

export const fieldLabel = (dataset: unknown, field: { name: string; title?: string }): string =>
  datasetNamed(dataset)?.fields.find(({ name }) => name === field.name)?.label ?? field.title ?? field.name;
