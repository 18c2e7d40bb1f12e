import { downloadUrl } from '../api/client.js';

export function download(path: string): void {
  Object.assign(document.createElement('a'), { href: downloadUrl(path), download: '' }).click();
}
