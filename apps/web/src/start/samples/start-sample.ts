import type { Router } from 'vue-router';
import type { Task } from '#contract';
import { api, serverUrl } from '../../api/client.js';
import { unreachable } from '../../api/problem.js';
import { type Fields, upload } from '../../api/upload.js';
import { listDatasets } from '../../datasets/labels.js';
import { language } from '../../i18n/language.js';
import { words } from '../../i18n/words.js';
import { started } from '../../tasks/commands.js';
import { taskPath } from '../../tasks/names.js';
import { PURPOSES } from '../purposes.js';
import { SAMPLE_COLUMNS, SAMPLE_FILES, type SampleFile } from './sample-files.js';
import { rememberSample, type Sample } from './sample-tasks.js';

const titles = words(SAMPLE_COLUMNS);

const importing = (): Fields => ({ dataset: 'sheetmill-sample', update_existing: true, review: true });

const STARTS: Record<Sample, { route: string; files: SampleFile[]; options?: () => Fields; page?: string }> = {
  split: { route: '/splits', files: ['sales'], page: PURPOSES.split.path },
  send: {
    route: '/splits',
    files: ['payroll'],
    options: () => ({ email_column: titles.email, password_column: titles.password }),
    page: PURPOSES.send.path,
  },
  collect: {
    route: '/splits',
    files: ['budget'],
    options: () => ({ fill_in: titles.request }),
    page: PURPOSES.collect.path,
  },
  combine: { route: '/combines', files: ['january', 'february', 'march'], page: PURPOSES.combine.path },
  list: { route: '/imports', files: ['week1'], options: importing },
  listAgain: { route: '/imports', files: ['week2'], options: importing },
};

export async function bytesAt(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url).catch(() => undefined);
  if (!response?.ok) throw unreachable();
  return response.arrayBuffer();
}

async function fileOf(name: SampleFile): Promise<File> {
  const bytes = await bytesAt(serverUrl(`/samples/${language.value}/${name}.xlsx`));
  return new File([bytes], `${SAMPLE_FILES[name][language.value]}.xlsx`);
}

/** The sample has a list of its own, so that no made-up person stands among real ones. */
async function emptySampleList(): Promise<void> {
  await api.post('/sample-list');
  await listDatasets();
}

/** Uploads a sample as a person would their own file, and shows its task. */
export async function startSample(sample: Sample, router: Router): Promise<void> {
  const { route, files, options, page } = STARTS[sample];
  const fields = options?.();
  if (sample === 'list') await emptySampleList();
  const { task, created } = await started(upload<Task>(route, await Promise.all(files.map(fileOf)), fields));
  if (created) rememberSample(task, sample);
  await router.push(page ?? taskPath(task));
}
