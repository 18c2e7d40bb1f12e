import { words } from '../i18n/words.js';
import { api, apiUrl, readReply, VERSION_HEADER } from './client.js';
import { ApiError, unreachable } from './problem.js';
import { formatBytes } from '../i18n/format.js';

const t = words({
  tooLarge: (size: string, limit: string) => ({
    en: `This file has ${size}, and the limit is ${limit}. Use a smaller file, or ask your administrator to raise the limit.`,
    zh: `文件大小为 ${size}，超过了 ${limit} 的上限。请使用较小的文件，或请管理员提高上限。`,
  }),
  tooLargeInAll: (size: string, limit: string) => ({
    en: `These files have ${size} in all, and the limit is ${limit}. Choose fewer, or ask your administrator to raise the limit.`,
    zh: `这些文件共 ${size}，超过了 ${limit} 的上限。请少选一些文件，或请管理员提高上限。`,
  }),
  unreadable: {
    en: 'This file cannot be read: it has changed or moved since you chose it, or it is a folder. Choose the file again.',
    zh: '无法读取该文件：它在选择之后被修改或移动，或者是一个文件夹。请重新选择文件。',
  },
});

/** One that is undefined or false is left out. */
export type Fields = Record<string, string | boolean | undefined>;

interface Watch {
  /** The form's field for the file. Default `file`. */
  field?: string;
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

export const sizeOf = (files: File[]): number => files.reduce((sum, { size }) => sum + size, 0);

/** Refuses what is bound to fail, before any of it is sent. */
async function check(files: File[]): Promise<void> {
  const { upload_bytes } = await api.get<{ upload_bytes: number }>('/limits');
  const size = sizeOf(files);
  if (size > upload_bytes) {
    throw new ApiError(
      413,
      'file_too_large',
      t[files.length > 1 ? 'tooLargeInAll' : 'tooLarge'](formatBytes(size), formatBytes(upload_bytes)),
    );
  }
  await Promise.all(files.map((file) => file.slice(0, 1).arrayBuffer())).catch(() =>
    Promise.reject(new ApiError(0, 'unreadable', t.unreadable)),
  );
}

/** Posts files with their fields. It uses XMLHttpRequest, since `fetch` tells nothing of an upload's progress. */
export async function upload<Body>(
  path: string,
  given: File | File[],
  fields: Fields = {},
  { field = 'file', signal, onProgress }: Watch = {},
): Promise<Body> {
  const files = [given].flat();
  await check(files);
  signal?.throwIfAborted();

  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, String(value));
  for (const file of files) form.append(field, file);

  const request = new XMLHttpRequest();
  request.open('POST', apiUrl(path));
  request.responseType = 'json';
  for (const [name, value] of Object.entries(VERSION_HEADER)) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
  signal?.addEventListener('abort', () => request.abort());
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(form);
  });

  if (request.status === 0) throw unreachable();
  return readReply(request.status, request.response);
}
