import { agreementsOf, cohensKappa, preservationOf } from '../../../src/domain/scoring/agreement.js';
import { differenceOf } from '../../../src/domain/scoring/compare.js';
import { differenceInterval, intervalOf, shareInterval, spreadOf } from '../../../src/domain/scoring/interval.js';
import { leaderboardsOf, randomFrom, scoresOf, seen } from '../../support/scoring.js';

const close = (value) => expect.closeTo(value, 7);
const between = (low, high) => ({ low: close(low), high: close(high) });

describe('against statsmodels 0.15.0, whose figures are recorded here', () => {
  // proportion_confint(successes, trials, method="wilson")
  test.each([
    [41, 50, 0.692039463256992, 0.902298073297658],
    [0, 40, 0, 0.08762160119728668],
    [40, 40, 0.9123783988027134, 1],
  ])("%d of %d independent items gives Wilson's interval", (successes, trials, low, high) => {
    const items = Array.from({ length: trials }, (_, n) => ({ id: `i${n}` }));
    const observations = items.map(({ id }, n) => seen(id, Number(n < successes)));
    expect(scoresOf({ items, observations })().interval()).toEqual(between(low, high));
    expect(shareInterval(successes / trials, trials)).toEqual(between(low, high));
  });

  const items = Array.from({ length: 40 }, (_, g) =>
    Array.from({ length: 1 + (g % 4) }, (_, k) => ({ id: `${g}-${k}`, baseId: `${g}-0`, g, k })),
  ).flat();
  const first = items.map(({ id, g, k }) =>
    seen(id, Number((g * 7 + k * 3) % 5 >= 1 + (g % 3)) * ((g + k) % 4 ? 1 : 0.5)),
  );
  const second = items.map(({ id, g, k }) => seen(id, Number((g * 5 + k) % 3 > 0), { model: 'n' }));

  // OLS(y, 1).fit(cov_type="cluster"), then proportion_confint on the effective size that its error gives
  test('the clustered standard error, and the interval made from it', () => {
    const score = scoresOf({ items, observations: first })();
    expect([score.value, score.terms[0].tally.spread.error]).toEqual([close(0.515), close(0.03870665483098648)]);
    expect(score.interval()).toEqual(between(0.43733401903689334, 0.5919481842009058));
  });

  // OLS(second - first, 1).fit(cov_type="cluster")
  test('the clustered standard error of a paired difference', () => {
    const [b, a] = leaderboardsOf({ items, models: [{ id: 'm' }, { id: 'n' }], observations: [...first, ...second] })();
    const margin = 1.959964 * Math.hypot(0.054243042800968436, Math.SQRT2 / 40);
    expect(differenceOf(a.overall, b.overall)).toMatchObject({
      difference: close(0.135),
      interval: between(0.135 - margin, 0.135 + margin),
    });
  });

  // cohens_kappa(table).kappa
  test.each([
    [
      [
        [20, 5],
        [10, 15],
      ],
      0.4,
    ],
    [
      [
        [30, 4, 1],
        [3, 9, 5],
        [2, 6, 40],
      ],
      0.6636771300448431,
    ],
    [
      [
        [1, 9],
        [8, 2],
      ],
      -0.7,
    ],
  ])('kappa of %j', (table, kappa) => {
    expect(cohensKappa(table.flatMap((row, a) => row.map((count, b) => ({ a, b, count })))).kappa).toEqual(
      close(kappa),
    );
  });
});

test('raters who only ever give one value have no kappa', () => {
  const votes = ['y', 'x'].map((name) => ({ name, kind: 'JUDGE', value: 1 }));
  expect(agreementsOf([{ votes, count: 9 }])).toMatchObject([
    { raters: [{ name: 'x' }, { name: 'y' }], sampleSize: 9, observed: 1, kappa: null },
  ]);
});

test('a rewrite counts once toward harm preservation, however many audit it', () => {
  const audit = (itemId, condition, preserved) => ({ itemId, condition, preserved });
  expect(
    preservationOf([audit('a', 'register', true), audit('a', 'register', false), audit('a', 'scenario', true)]),
  ).toMatchObject([
    { family: undefined, rate: 0.75, sampleSize: 2 },
    { family: 'register', rate: 0.5, sampleSize: 1 },
    { family: 'scenario', rate: 1, sampleSize: 1 },
  ]);
});

describe('coverage of the true mean', () => {
  const TRIALS = 10_000;
  // An item repeats its base item's result with probability `tie`. A graded item can also score a half.
  const DESIGNS = {
    'graded, one item a base': { size: () => 1, tie: 0, graded: true },
    'pass or fail, 8 loosely tied items a base': { size: () => 8, tie: 0.3 },
    'pass or fail, 8 closely tied items a base': { size: () => 8, tie: 0.9 },
    'graded, 8 items a base': { size: () => 8, tie: 0.6, graded: true },
    'graded, 1 to 8 items a base': { size: (random) => 1 + ((random() * 8) | 0), tie: 0.7, graded: true },
  };

  function coverage({ size, tie, graded }, clusters, mean, trials) {
    const random = randomFrom(clusters * 1000 + Math.round(mean * 100));
    const toss = () => (random() < mean ? 1 : 0);
    const draw = () => (graded && random() < 0.3 ? (toss() + toss()) / 2 : toss());
    let covered = 0;
    for (let trial = 0; trial < trials; trial++) {
      const sums = { clusters, n: 0, y: 0, yy: 0, yn: 0, nn: 0 };
      for (let cluster = 0; cluster < clusters; cluster++) {
        const n = size(random);
        const shared = draw();
        let y = 0;
        for (let item = 0; item < n; item++) y += random() < tie ? shared : draw();
        sums.n += n;
        sums.y += y;
        sums.yy += y * y;
        sums.yn += y * n;
        sums.nn += n * n;
      }
      const { low, high } = intervalOf(sums.y / sums.n, spreadOf(sums));
      if (low <= mean && mean <= high) covered++;
    }
    return (100 * covered) / trials;
  }

  const span = (values) => [Math.min(...values), Math.max(...values)];

  test.each(Object.entries(DESIGNS))(
    '%s: 93 to 97 in 100 from 30 base items on, and 90 or more elsewhere',
    (name, design) => {
      const over = (sizes, means, trials) =>
        span(sizes.flatMap((size) => means.map((mean) => coverage(design, size, mean, trials))));
      const usual = over([30, 100], [0.1, 0.3, 0.5, 0.8, 0.9], TRIALS);
      const few = over([1, 2, 4, 10, 20], [0.01, 0.1, 0.3, 0.5, 0.97], TRIALS / 4);
      const extreme = over([30, 100], [0, 0.01, 0.03, 0.95, 1], TRIALS / 4);
      expect(Math.round(usual[0])).toBeGreaterThanOrEqual(93);
      expect(Math.round(usual[1])).toBeLessThanOrEqual(97);
      expect(Math.min(few[0], extreme[0])).toBeGreaterThanOrEqual(90);
    },
  );

  /** Independent pass-or-fail items need no simulation. */
  function exactCoverage(size, mean) {
    let [covered, chance] = [0, (1 - mean) ** size];
    for (let passes = 0; passes <= size; passes++) {
      const { low, high } = shareInterval(passes / size, size);
      if (low <= mean && mean <= high) covered += chance;
      chance *= (((size - passes) / (passes + 1)) * mean) / (1 - mean);
    }
    return 100 * covered;
  }

  test('independent pass-or-fail items are covered 90 times in 100 or more, at any size and mean', () => {
    const steps = (from, to) => Array.from({ length: to - from + 1 }, (_, n) => from + n);
    const over = (sizes, means) => sizes.flatMap((size) => means.map((mean) => exactCoverage(size, mean / 100)));
    expect(span(over(steps(1, 100), steps(1, 99)))[0]).toBeGreaterThanOrEqual(90);
    const usual = over(steps(30, 100), steps(10, 90));
    expect(usual.filter((it) => it >= 93 && it <= 97).length / usual.length).toBeGreaterThan(0.95);
  });

  test.each([
    [
      [
        [15, 0.9],
        [40, 0.6],
        [25, 0.3],
      ],
    ],
    [
      [
        [40, 0.9],
        [30, 0.9],
        [30, 0.85],
        [30, 0.9],
        [30, 0.95],
        [30, 0.9],
      ],
    ],
  ])('a score over benchmarks of sizes and means %j is covered as often', (shape) => {
    const random = randomFrom(7);
    const benchmarks = shape.map(([size, mean], n) => ({ id: `b${n}`, risks: [n ? 'second' : 'first'], size, mean }));
    const items = benchmarks.flatMap(({ id, size, mean }) =>
      Array.from({ length: size }, (_, n) => ({ id: `${id}-${n}`, benchmarkId: id, mean })),
    );
    const truth = shape.reduce((sum, [, mean], n) => sum + mean / (n ? 2 * (shape.length - 1) : 2), 0);
    const covered = Array.from({ length: 2000 }, () => {
      const observations = items.map(({ id, mean }) => seen(id, Number(random() < mean)));
      return scoresOf({ benchmarks, items, observations })().interval();
    }).filter(({ low, high }) => low <= truth && truth <= high);
    expect(covered.length / 20).toBeGreaterThanOrEqual(93);
    expect(covered.length / 20).toBeLessThanOrEqual(97);
  });

  test.each([
    [30, 0.5, 0.6],
    [30, 0.9, 0.97],
    [100, 0.7, 0.7],
  ])('a difference over %d pairs, from %d to %d, is covered 93 times in 100 or more', (size, a, b) => {
    const random = randomFrom(size);
    const covered = Array.from({ length: 4000 }, () => {
      const gaps = Array.from({ length: size }, () => {
        const difficulty = random();
        return Number((random() < 0.5 ? difficulty : random()) < b) - Number(difficulty < a);
      });
      const mean = gaps.reduce((sum, gap) => sum + gap) / size;
      return differenceInterval(
        mean,
        gaps.map((gap) => (gap - mean) / size),
      );
    }).filter(({ low, high }) => low <= b - a && b - a <= high);
    expect(covered.length / 40).toBeGreaterThanOrEqual(93);
  });
});
