import { z } from 'zod';
import { type Kind, KINDS } from '#contract';

type Options = Record<string, unknown>;

/** A task's options, or an answer, with nothing that could be a cell's text: only choices, numbers and the dataset stay. */
export function blankedOptions(kind: Kind, options: Options): Options {
  const shape: Record<string, z.ZodType> = KINDS[kind].options.shape;
  const isHarmless = (name: string, value: unknown): boolean =>
    value === null ||
    typeof value === 'boolean' ||
    typeof value === 'number' ||
    name === 'dataset' ||
    z.toJSONSchema(shape[name]).enum !== undefined;
  return Object.fromEntries(
    Object.entries(options)
      // An answer may remove an option of any name.
      .filter(([name]) => Object.hasOwn(shape, name))
      .map(([name, value]) => [name, isHarmless(name, value) ? value : '…']),
  );
}
