/** The placeholders in the names of parts and of their folders. */
import type { SplitOptions } from '#contract';

const BUILT_IN = ['key', 'file', 'sheet', 'date', 'index'] as const;
const PLACEHOLDER = /\{([^{}]+)\}/g;

export type BuiltIns = Record<(typeof BUILT_IN)[number], string>;

const builtInFor = (placeholder: string): keyof BuiltIns | undefined =>
  BUILT_IN.find((name) => name === placeholder.toLowerCase());

/** For `{date}`, in the server's zone. */
export function today(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** Those that must be columns. */
export function columnPlaceholders({ name_template = '', folder_template = '' }: SplitOptions): string[] {
  const all = [name_template, folder_template].flatMap((template) => [...template.matchAll(PLACEHOLDER)]);
  return [...new Set(all.map(([, placeholder]) => placeholder))].filter((placeholder) => !builtInFor(placeholder));
}

export const fillTemplate = (
  template: string,
  builtIns: BuiltIns,
  columnValue: (placeholder: string) => string,
): string =>
  template.replace(PLACEHOLDER, (_, placeholder: string) => {
    const builtIn = builtInFor(placeholder);
    return builtIn ? builtIns[builtIn] : columnValue(placeholder);
  });

/** A slash in the template begins a folder. One in a title or a value does not. */
export const foldersIn = (template: string): string[] =>
  (template.match(/(?:\{[^{}]+\}|[^/\\])+/g) ?? []).filter((folder) => folder.trim() !== '');
