// Finds what ESLint cannot see in one file: import circles, and a stage of the split that imports a later one.
import { checkImports } from './lib/imports.js';
import { ROOT } from './lib/project.js';

const problems = checkImports(ROOT);
for (const problem of problems) console.error(problem);
process.exitCode = problems.length > 0 ? 1 : 0;
