import { words } from '../i18n/words.js';
import { api, apiUrl, readReply, VERSION_HEADER } from './client.js';
import { ApiError, unreachable } from './problem.js';
import { formatBytes } from '../i18n/format.js';

const t = words({
  tooLarge: (size: string, limit: string) => ({
    en: `This file has ${size}, and the limit is ${limit}. Use a smaller file, or ask your administrator to raise the limit.`,
    zh: `文件大小为 ${size}，超过了 ${limit} 的上限。请使用较小的文件，或请管理员提高上限。`,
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

/** Refuses what is bound to fail, before any of it is sent. */
async function check(file: File): Promise<void> {
  const { upload_bytes } = await api.get<{ upload_bytes: number }>('/limits');
  if (file.size > upload_bytes) {
    throw new ApiError(413, 'file_too_large', t.tooLarge(formatBytes(file.size), formatBytes(upload_bytes)));
  }
  await file
    .slice(0, 1)
    .arrayBuffer()
    .catch(() => Promise.reject(new ApiError(0, 'unreadable', t.unreadable)));
}

/** Posts a file with its fields. It uses XMLHttpRequest, since `fetch` tells nothing of an upload's progress. */
export async function upload<Body>(
  path: string,
  file: File,
  fields: Fields = {},
  { field = 'file', signal, onProgress }: Watch = {},
): Promise<Body> {
  await check(file);
  signal?.throwIfAborted();

  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value) form.append(name, String(value));
  form.append(field, file);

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
