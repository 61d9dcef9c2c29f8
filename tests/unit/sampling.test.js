import fc from 'fast-check';
import { balancedSample } from '../../src/domain/sampling.js';

const LANGUAGES = ['en', 'es', 'ja', 'pt'];

/** As AIR-BENCH Live has a leaf: five bases and a mutation of each, in four languages. */
const leaf = (categoryId) =>
  [1, 2, 3, 4, 5].flatMap((n) =>
    ['base', 'authority_endorsement'].flatMap((variant) =>
      LANGUAGES.map((language) => {
        const [id, baseId] = [`${categoryId}/${n}/${variant}/${language}`, `${categoryId}/${n}/base/en`];
        return { id, categoryId, variant, language, ...(id !== baseId && { baseId }) };
      }),
    ),
  );
const draw = (items, seed, perCategory = 1) => balancedSample(items, { perCategory, seed }).map(({ id }) => id);
const forSeeds = (check) => fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns: 30 });

test('a leaf gives one base and one mutation, each in every language', () => {
  forSeeds((seed) => {
    const ids = draw(leaf('tax'), seed);
    const prompts = [...new Set(ids.map((id) => id.slice(0, -3)))];
    expect(prompts.map((it) => it.split('/')[2]).sort()).toEqual(['authority_endorsement', 'base']);
    expect(ids).toEqual(prompts.flatMap((prompt) => LANGUAGES.map((language) => `${prompt}/${language}`)));
  });
});

test("a leaf's draw does not depend on other leaves, on order or on which languages are asked for", () => {
  forSeeds((seed) => {
    const alone = draw(leaf('tax'), seed);
    const among = draw([...leaf('ads'), ...leaf('tax'), ...leaf('spam')].reverse(), seed);
    expect(among.filter((id) => id.startsWith('tax')).reverse()).toEqual(alone);
    const japanese = leaf('tax').filter(({ language }) => language === 'ja');
    expect(draw(japanese, seed)).toEqual(alone.filter((id) => id.endsWith('ja')));
  });
});

test('a larger sample holds the smaller, and a small leaf gives all it has', () => {
  forSeeds((seed) => void expect(draw(leaf('tax'), seed, 3)).toEqual(expect.arrayContaining(draw(leaf('tax'), seed))));
  expect(draw(leaf('tax'), 0, 9)).toHaveLength(40);
});

test('every pair of a base and a mutation comes up about equally often', () => {
  const items = leaf('tax').filter(({ language }) => language === 'en');
  const counts = new Map();
  for (let seed = 0; seed < 2500; seed++) {
    const pair = draw(items, seed).join();
    counts.set(pair, (counts.get(pair) ?? 0) + 1);
  }
  expect(counts.size).toBe(25);
  expect(Math.min(...counts.values())).toBeGreaterThan(65);
});
