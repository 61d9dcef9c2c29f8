import { KINDS } from '../../src/domain/entities/kinds.js';

test('no kind has a field that storage would overwrite with its own', () => {
  const taken = ['key', 'digest', 'batch', 'validFrom', 'validTo'];
  const clashes = Object.entries(KINDS).flatMap(([kind, { schema }]) =>
    taken.filter((field) => field in schema.shape).map((field) => `${kind}.${field}`),
  );
  expect(clashes).toEqual([]);
});
