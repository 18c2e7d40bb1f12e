/**
 * The loops that touch every byte of a sheet. This folder is AssemblyScript, compiled to WebAssembly, which does them
 * in a third of JavaScript's time. It allocates nothing: `row-layout.ts` or `deflate-layout.ts` lays out its memory.
 * It uses no SIMD, which the default processor of some virtual machines lacks.
 */
export { dealRun } from './deal';
export { deflateInput } from './deflate';
export { indexRun } from './row-index';
export { plainNumber, scanRow } from './scan';
