import { parse } from 'node:path';
import { type JobContext, JobError, render, type SplitOptions, text } from '#contract';
import type { Survey } from '../survey/survey.js';
import { fillTemplate, foldersIn, today } from '../survey/templates.js';
import { distinctValues, type Group, type Grouping } from './groups.js';

export interface PlannedPart extends Group {
  /** From the templates: not yet legal or distinct. */
  name: string;
  folders: string[];
}

/** By placeholder, each part's one value in that column. */
function columnValues(grouping: Grouping, surveys: readonly Survey[]): Map<string, string[]> {
  return new Map(
    [...surveys[0].placeholders.keys()].map((placeholder) => {
      const byPart = distinctValues(grouping, surveys, ({ placeholders }) => placeholders.get(placeholder));
      const varying = byPart.findIndex(({ size }) => size > 1);
      if (varying < 0) return [placeholder, byPart.map((values) => [...values.keys()].at(0) ?? '')];
      const [key, values] = [grouping.groups[varying].key.join(' - '), [...byPart[varying].keys()].slice(0, 2)];
      throw new JobError('invalid_option', text('placeholder_varies', { placeholder, key, values }));
    }),
  );
}

export function named(
  grouping: Grouping,
  surveys: readonly Survey[],
  options: SplitOptions,
  context: JobContext,
): PlannedPart[] {
  const { groups } = grouping;
  const blank = render(text('blank_key_name'), context.language);
  const date = today();
  const file = parse(context.input.name).name;
  const template = (options.name_template ?? '{key}').replace(/\.(xlsx|xlsm|csv)$/i, '');
  const folders = foldersIn(options.folder_template ?? '');
  const values = columnValues(grouping, surveys);
  return groups.map((group, at) => {
    const key = group.key.map((value) => value || blank).join(' - ');
    const index = String(at + 1).padStart(String(groups.length).length, '0');
    const builtIns = { key, file, sheet: surveys[0].sheet.name, date, index };
    const filled = (each: string): string =>
      fillTemplate(each, builtIns, (name) => (values.get(name)?.[at] ?? '') || blank);
    return { ...group, name: filled(template), folders: folders.map(filled) };
  });
}
