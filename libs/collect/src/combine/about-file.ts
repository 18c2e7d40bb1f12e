/** Among many files, every error and question must say which one it is about, and an answer must hold for that one alone. */
import {
  ask,
  type CombineOptions,
  fileOptions,
  JobError,
  QuestionRaised,
  type TableOptions,
  text,
  type Text,
  wordingOf,
} from '#contract';

const LINE = /^(.+):\s*(\w+)\s*=(.*)$/;
const SHAPE: Partial<Record<string, (typeof fileOptions.shape)[keyof typeof fileOptions.shape]>> = fileOptions.shape;

const linesOf = ({ per_file = [] }: CombineOptions): string[] =>
  [per_file].flat().flatMap((lines) => lines.split(/\r?\n/).filter((line) => line.trim()));

/** What `per_file` says, by a file's name. */
export function optionsByFile(options: CombineOptions, names: readonly string[]): Map<string, TableOptions> {
  const byFile = new Map(names.map((name): [string, TableOptions] => [name, {}]));
  for (const line of linesOf(options)) {
    const [, name = '', option = '', given = ''] = LINE.exec(line) ?? [];
    const own = byFile.get(name.trim());
    const schema = Object.hasOwn(SHAPE, option) ? SHAPE[option] : undefined;
    const readings = [given, given.trim(), Number(given), { true: true, false: false }[given.trim()] ?? null];
    const value = readings.find((reading) => schema?.safeParse(reading).success);
    if (!own || value === undefined) throw new JobError('invalid_option', text('per_file_invalid', { line }));
    Object.assign(own, { [option]: value });
  }
  return byFile;
}

/** With `options`, each choice of a question is the whole new `per_file`, so a client answers it like any other. */
export async function naming<Result>(
  file: string,
  work: () => Promise<Result>,
  options: CombineOptions = {},
): Promise<Result> {
  const about = (what: Text): Text => text('about_file', { file, what: wordingOf(what) });
  try {
    return await work();
  } catch (error) {
    if (error instanceof JobError) throw new JobError(error.code, about(error.text));
    if (!(error instanceof QuestionRaised)) throw error;
    const { option, prompt, choices } = error.question;
    if (!Object.hasOwn(SHAPE, option) || choices.length === 0) return ask({ ...error.question, prompt: about(prompt) });
    const answerOf = (value: string | number | boolean): string =>
      [...linesOf(options), `${file}: ${option}=${value}`].join('\n');
    return ask({
      ...error.question,
      option: 'per_file',
      prompt: about(prompt),
      choices: choices.map(({ value, label }) => ({ value: answerOf(value), label })),
    });
  }
}
