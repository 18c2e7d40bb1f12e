import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { normalizePath, type Plugin } from 'vite';
import { renderGuide } from './render.js';

const FOLDER = fileURLToPath(new URL('../../../docs/guide', import.meta.url));
const PREFIX = 'virtual:guide/';

/** Provides `virtual:guide/<language>`. It imports its pictures, so a missing one fails the build. */
export const guide = (): Plugin => ({
  name: 'sheetmill-guide',

  resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}` : undefined),

  async load(id) {
    if (!id.startsWith(`\0${PREFIX}`)) return undefined;
    const file = join(FOLDER, `${id.slice(PREFIX.length + 1)}.md`);
    this.addWatchFile(file);
    const { title, chapters, html } = await renderGuide(await readFile(file, 'utf8'));
    // Every second piece is a picture's path.
    const pieces = html.split(/(?<= src=")([^"]+)/);
    const imports = pieces.map((path, index) =>
      index % 2 ? `import picture${index} from ${JSON.stringify(normalizePath(join(FOLDER, path)))};` : '',
    );
    const sum = pieces.map((piece, index) => (index % 2 ? `picture${index}` : JSON.stringify(piece))).join(' + ');
    return `${imports.join('')}
      export const title = ${JSON.stringify(title)}, chapters = ${JSON.stringify(chapters)}, html = ${sum};`;
  },
});
