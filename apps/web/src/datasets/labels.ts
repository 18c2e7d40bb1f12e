import { createGlobalState } from '@vueuse/core';
import type { Dataset, DatasetField, Page } from '#contract';
import { api } from '../api/client.js';
import { useLoad } from '../api/useLoad.js';

const fetchDatasets = async (): Promise<Dataset[]> =>
  (await api.get<Page<Dataset>>('/datasets', { page_size: 500 })).items;

// A task names its dataset and fields by code. The codes stand in until the titles are here.
const useKnownDatasets = createGlobalState(() => useLoad(fetchDatasets));
export const datasetNamed = (name: unknown): Dataset | undefined =>
  useKnownDatasets().data?.find((one) => one.name === name);

/** Reads them afresh, which also brings the titles up to date. */
export async function listDatasets(): Promise<Dataset[]> {
  const datasets = await fetchDatasets();
  useKnownDatasets().data = datasets;
  return datasets;
}

export const datasetTitle = (name: string): string => datasetNamed(name)?.title ?? name;

export const fieldNamed = (dataset: unknown, name: string | undefined): DatasetField | undefined =>
  datasetNamed(dataset)?.fields.find((field) => field.name === name);

/** One that is newer than the list is left to the server to judge. */
export const mayImportInto = (dataset: unknown): boolean =>
  datasetNamed(dataset)?.can_import ?? (useKnownDatasets().data !== undefined || !useKnownDatasets().loading);

export const fieldLabel = (dataset: unknown, field: { name: string; title?: string }): string =>
  fieldNamed(dataset, field.name)?.label ?? field.title ?? field.name;
