import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

/** Node has it, but TypeScript describes it only for browsers. */
declare const WebAssembly: {
  Module: new (code: Uint8Array) => object;
  Memory: new (pages: { initial: number }) => { buffer: ArrayBuffer };
  Instance: new (module: object, imports: object) => { exports: KernelFunctions };
};

const PAGE_BYTES = 1 << 16;
const KERNEL_MODULE = new WebAssembly.Module(readFileSync(createRequire(import.meta.url).resolve('#kernel')));

/** See `libs/workbook/kernel`. */
export interface KernelFunctions {
  scanRow: (start: number, end: number) => number;
  plainNumber: (start: number, end: number) => number;
  indexRun: (end: number, target: number, scratch: number) => number;
  dealRun: (end: number, list: number, target: number) => number;
  deflateInput: (length: number) => number;
}

/** The compiled loops, with a memory of their own. Unwritten pages cost nothing. */
export function newKernel(bytes: number): { functions: KernelFunctions; buffer: ArrayBuffer } {
  const memory = new WebAssembly.Memory({ initial: Math.ceil(bytes / PAGE_BYTES) });
  return { functions: new WebAssembly.Instance(KERNEL_MODULE, { env: { memory } }).exports, buffer: memory.buffer };
}
