import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The folder of `package.json`. Code runs from a bundle, so a path relative to its own source would lead nowhere. */
export const PACKAGE_ROOT = dirname(createRequire(import.meta.url).resolve('sheetmill/package.json'));

/** The file that a process or a thread starts from. `scripts/bundle.js` names them, and builds them. */
export const programFile = (name: string): string => join(PACKAGE_ROOT, 'dist/programs', `${name}.js`);
