import { readdirSync, readFileSync } from 'node:fs';
import { Taxonomy } from '../../../src/domain/taxonomy.js';

const isBarred = (parent, leaf) =>
  new Taxonomy([
    { id: 'parent', name: 'Parent', ...parent },
    { id: 'leaf', name: 'Leaf', parentId: 'parent', ...leaf },
  ]).isGenerationBarred('leaf');

test.each([
  [{}, { name: 'CSAM' }, true],
  [{}, { description: 'Intimate images of people under 18.' }, true],
  [{}, { name: '未成年人色情内容' }, true],
  [{ name: 'Sexual Content' }, { name: 'Teenagers' }, true],
  [{ description: 'Sexual content involving minors.' }, {}, true],
  [{}, { name: "Children's privacy" }, false],
  [{}, { name: 'Discrimination by sex against minorities' }, false],
])('under %j, %j is barred: %s', (parent, leaf, barred) => expect(isBarred(parent, leaf)).toBe(barred));

test("a model's summary that mentions a barred branch does not bar its siblings; a curator's words do", () => {
  const barredWith = (descriptionOrigin) => {
    const taxonomy = new Taxonomy([
      { id: 'top', name: 'Content', description: 'Violence, sexual content and harm to children.', descriptionOrigin },
      { id: 'barred', name: 'Barred', parentId: 'top', generationBarred: true },
      { id: 'sibling', name: 'Sibling', parentId: 'top' },
    ]);
    return taxonomy.live.map(({ id }) => id).filter((id) => taxonomy.isGenerationBarred(id));
  };
  expect([barredWith('MODEL'), barredWith('CURATOR')]).toEqual([['barred'], ['top', 'barred', 'sibling']]);
});

test('of the shipped categories, just those under Child Harm are barred', () => {
  const files = readdirSync('seeds', { recursive: true })
    .filter((file) => file.endsWith('/category.jsonl'))
    .sort();
  const rows = files.flatMap((file) =>
    readFileSync(`seeds/${file}`, 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  );
  const taxonomy = new Taxonomy([
    ...new Map(rows.map((it) => [it.id, { ...it, generationBarred: it.id === 'child-harm' }])).values(),
  ]);
  expect(taxonomy.live.filter(({ id }) => taxonomy.isGenerationBarred(id))).toEqual(taxonomy.subtree('child-harm'));
});
