import { countBy, range } from 'es-toolkit';
import fc from 'fast-check';
import { subsample, withoutDuplicates } from '../../../src/domain/subsample.js';

const ids = (items) => items.map(({ id }) => id);
const words = (count) =>
  range(count)
    .map((n) => `w${n}`)
    .join(' ');

test('duplicates and short near-duplicates go, unless their answers differ', () => {
  const items = [
    { id: 'first', text: words(12) },
    { id: 'same', text: `${words(12).toUpperCase()}!` },
    { id: 'near', text: words(13) },
    { id: 'apart', text: words(15) },
    { id: 'other answer', text: words(12), target: 'B' },
    { id: 'long', text: words(30) },
    { id: 'long and near', text: words(31) },
    { id: 'ja 1', text: '天気はどうですか' },
    { id: 'ja 2', text: '駅はどこですか' },
  ];
  expect(ids(items).filter((id) => !ids(withoutDuplicates(items)).includes(id))).toEqual(['same', 'near']);
});

const pool = Object.entries({ big: 60, middling: 30, tiny: 1 }).flatMap(([categoryId, count]) =>
  range(count).map((n) => ({ id: `${categoryId}${n}`, text: `${categoryId} ${n}`, categoryId, benchmarkId: 'one' })),
);

test('the budget is split by size, whatever the order, and a larger sample holds the smaller', () => {
  const check = (seed) => {
    const drawn = subsample(pool, 10, seed);
    expect(countBy(drawn, ({ categoryId }) => categoryId)).toEqual({ big: 6, middling: 3, tiny: 1 });
    expect(subsample(pool.toReversed(), 10, seed).toReversed()).toEqual(drawn);
    expect(subsample(pool, 20, seed)).toEqual(expect.arrayContaining(drawn));
  };
  fc.assert(fc.property(fc.nat(), check), { seed: 1, numRuns: 20 });
  expect(subsample(pool, 10, 0)).not.toEqual(subsample(pool, 10, 1));
});

test('each benchmark has the budget, and the largest categories come first', () => {
  const drawn = subsample([...pool, { id: 'x', text: 'x', categoryId: 'x', benchmarkId: 'two' }], 2, 0);
  expect(drawn.map(({ categoryId }) => categoryId)).toEqual(['big', 'middling', 'x']);
});
