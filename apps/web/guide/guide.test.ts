import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { KINDS, LANGUAGES, QUESTION_OPTIONS } from '#contract';
import { placeOfQuestion } from '../src/guide/places.js';
import { PURPOSES } from '../src/start/purposes.js';
import { renderGuide } from './render.js';

const inGuide = (path) => new URL(`../../../docs/guide/${path}`, import.meta.url);
const guideIn = (language) => renderGuide(readFileSync(inGuide(`${language}.md`), 'utf8'));
const valuesOf = (attribute, { html }) =>
  [...html.matchAll(new RegExp(` ${attribute}="([^"]+)"`, 'g'))].map(([, value]) => value);

describe.each(LANGUAGES)('the guide in %s', (language) => {
  it('has a chapter for each job, and a place for each question that a task can ask', async () => {
    const guide = await guideIn(language);
    const confirming = Object.keys(KINDS).filter((kind) => 'confirm' in KINDS[kind].options.shape);
    const wanted = confirming.flatMap((kind) => QUESTION_OPTIONS.map((option) => placeOfQuestion(kind, option)));
    const places = valuesOf('id', guide);

    expect(wanted).toContain('confirm_merge');
    expect(wanted.filter((place) => !places.includes(place))).toEqual([]);
    expect(places).toEqual([...new Set(valuesOf('id', await guideIn('en')))]);
    expect(guide.chapters.map(({ place }) => place)).toEqual(expect.arrayContaining(Object.keys(PURPOSES)));
  });

  it('shows all the pictures of its language and no others, each a small WebP', async () => {
    const shown = valuesOf('src', await guideIn(language));
    const taken = readdirSync(inGuide(`pictures/${language}`)).map((name) => `pictures/${language}/${name}`);

    expect(shown.toSorted()).toEqual(taken.toSorted());
    for (const picture of shown.map((path) => readFileSync(inGuide(path)))) {
      expect(picture.toString('latin1', 8, 12)).toBe('WEBP');
      expect(picture.length).toBeLessThan(80_000);
    }
  });
});

it('refuses Markdown that it would show wrongly', async () => {
  await expect(renderGuide('# Title\n\n> A quotation')).rejects.toThrow('blockquote');
  await expect(renderGuide('# 标题\n\n点**下载（zip）**即可')).rejects.toThrow('bold text');
});
