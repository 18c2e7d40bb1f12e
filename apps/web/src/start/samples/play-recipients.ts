import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import type { Link, Page, Part, Task } from '#contract';
import { api, downloadUrl } from '../../api/client.js';
import { upload } from '../../api/upload.js';
import { handedIn } from '../../collect/handed-in.js';
import { BUDGET_LETTERS } from './sample-files.js';
import { bytesAt } from './start-sample.js';

const RAISE = 1.1;

/** Types a request beside each of last year's figures. */
function answered(sheetXml: string): string {
  const sheet = new DOMParser().parseFromString(sheetXml, 'application/xml');
  for (const row of sheet.querySelectorAll('row')) {
    const cellIn = (letter: string): Element | null => row.querySelector(`c[r="${letter}${row.getAttribute('r')}"]`);
    const [lastYear, request] = [cellIn(BUDGET_LETTERS.lastYear), cellIn(BUDGET_LETTERS.request)];
    const figure = lastYear?.hasAttribute('t') ? undefined : lastYear?.querySelector('v')?.textContent;
    if (!figure || !request || request.hasChildNodes()) continue;
    const value = request.appendChild(sheet.createElementNS(request.namespaceURI, 'v'));
    value.textContent = String(Math.round(Number(figure) * RAISE));
  }
  return new XMLSerializer().serializeToString(sheet);
}

async function filledIn({ download_url, file }: Part): Promise<File> {
  const entries = unzipSync(new Uint8Array(await bytesAt(downloadUrl(download_url))));
  for (const name of Object.keys(entries).filter((name) => /^xl\/worksheets\/[^/]+\.xml$/.test(name)))
    entries[name] = strToU8(answered(strFromU8(entries[name])));
  return new File([zipSync(entries)], file);
}

/** Fills in the sample budget's parts and hands them back. The first is left for the person to try. */
export async function handInAnswers({ task_id }: Task): Promise<void> {
  const { items } = await api.get<Page<Part>>(`/tasks/${task_id}/parts`);
  for (const part of items.slice(1)) await upload(`/tasks/${task_id}/returns`, await filledIn(part));
  await handedIn.trigger();
}

/** Opens the first part's private link in another tab. */
export async function openAsRecipient({ task_id }: Task): Promise<void> {
  // Before the request, or the browser would block it as a pop-up.
  const tab = window.open();
  try {
    const { items } = await api.post<{ items: Link[] }>(`/tasks/${task_id}/links`, { numbers: [1] });
    (tab ?? window).location.assign(new URL(`#/link/${items[0].token}`, location.href));
  } catch (error) {
    tab?.close();
    throw error;
  }
}
