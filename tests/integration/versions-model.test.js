// Random edits and reverts go to the server and to a plain in-memory model, which must then agree on every version.
import fc from 'fast-check';
import { isEqual } from 'es-toolkit';
import { startServer } from '../support/server.js';

const id = fc.constantFrom('a', 'b', 'c');
const step = fc.oneof(
  {
    weight: 5,
    arbitrary: fc.record({
      type: fc.constant('put'),
      kind: fc.constantFrom('risk', 'harm'),
      id,
      name: fc.constantFrom('X', 'Y'),
    }),
  },
  { weight: 1, arbitrary: fc.record({ type: fc.constant('remove'), kind: fc.constantFrom('risk', 'harm'), id }) },
  {
    weight: 4,
    arbitrary: fc.record({ type: fc.constant('link'), harm: id, risk: id, rationale: fc.constantFrom('p', 'q') }),
  },
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom('revert', 'revertTo'), pick: fc.nat() }) },
);

const keysDiffering = (a, b) =>
  Object.keys({ ...a, ...b })
    .filter((key) => a[key] !== b[key])
    .sort();
const endsOf = (key) =>
  /^link:(.)>(.)$/
    .exec(key)
    ?.slice(1)
    .map((end, n) => `${['harm', 'risk'][n]}:${end}`) ?? [];
const isSound = (state) => Object.keys(state).every((key) => endsOf(key).every((end) => end in state));
const without = (state, drops) =>
  Object.fromEntries(Object.entries(state).filter(([key, value]) => !drops(key, value)));

/** The mutation for a step, and the state that it should give: none if it should be refused. */
function plan(step, states) {
  const head = states.at(-1);
  const key = `${step.kind}:${step.id}`;
  const Kind = step.kind === 'risk' ? 'Risk' : 'Harm';
  const number = step.pick % states.length;
  switch (step.type) {
    case 'put': {
      const call = key in head ? `edit${Kind}(ref: "${step.id}", input: {` : `add${Kind}(input: { id: "${step.id}",`;
      return [`${call} name: "${step.name}" })`, { ...head, [key]: step.name }];
    }
    case 'remove':
      return [
        `remove${Kind}(ref: "${step.id}")`,
        key in head && without(head, (other) => other === key || endsOf(other).includes(key)),
      ];
    case 'link':
      return [
        `setMapping(kind: HARM_RISK, source: "${step.harm}", target: "${step.risk}", input: { rationale: "${step.rationale}" })`,
        { ...head, [`link:${step.harm}>${step.risk}`]: step.rationale },
      ];
    case 'revertTo':
      return [`revertTo(version: "${number}")`, states[number]];
    case 'revert': {
      const touched = number > 0 && keysDiffering(states[number - 1], states[number]);
      const possible = touched && touched.every((it) => head[it] === states[number][it]);
      const undone = possible && { ...head, ...Object.fromEntries(touched.map((it) => [it, states[number - 1][it]])) };
      return [`revert(version: "${number}")`, undone && without(undone, (_, value) => value === undefined)];
    }
  }
}

async function read(server, at) {
  const { graph } = await server.query(
    `query ($at: String) { graph(at: $at) { harms { nodes { id name } } risks { nodes { id name harms { edges { rationale node { id } } } } } } }`,
    { at },
  );
  return Object.fromEntries([
    ...graph.harms.nodes.map(({ id, name }) => [`harm:${id}`, name]),
    ...graph.risks.nodes.map(({ id, name }) => [`risk:${id}`, name]),
    ...graph.risks.nodes.flatMap((risk) =>
      risk.harms.edges.map(({ node, rationale }) => [`link:${node.id}>${risk.id}`, rationale]),
    ),
  ]);
}

async function expectHistory(server, states) {
  for (const [number, state] of states.entries()) {
    expect(await read(server, String(number))).toEqual(state);
    const other = (number * 7 + 1) % states.length;
    const { diff } = await server.query(
      `{ diff(from: "${number}", to: "${other}") { changes { nodes { kind entityId } } } }`,
    );
    const keys = diff.changes.nodes.map(
      ({ kind, entityId }) => `${kind === 'HARM_RISK' ? 'link' : kind.toLowerCase()}:${entityId}`,
    );
    expect(keys.sort()).toEqual(keysDiffering(state, states[other]));
  }
}

test('after any edits and reverts, each version reads as it did when it was the head', async () => {
  const made = {};
  const property = fc.asyncProperty(fc.array(step, { minLength: 25, maxLength: 35 }), async (steps) => {
    const server = await startServer({ packs: [] });
    const uncached = await startServer({ packs: [], keepData: true, env: { RISKGRAPH_CACHE_MB: '0' } });
    try {
      const states = [{}];
      for (const step of steps) {
        const [call, next] = plan(step, states);
        const accepted = !!next && isSound(next);
        const { userErrors } = await server.mutate(call);
        expect({ call, accepted: !userErrors.length }).toEqual({ call, accepted });
        if (accepted && !isEqual(next, states.at(-1))) {
          states.push(next);
          made[step.type] = true;
        }
        expect(await read(server)).toEqual(states.at(-1));
      }
      expect((await server.query('{ log { totalCount } }')).log.totalCount).toBe(states.length - 1);
      await expectHistory(server, states);
      await expectHistory(uncached, states);
    } finally {
      await Promise.all([server.stop(), uncached.stop()]);
    }
  });
  await fc.assert(property, { seed: 3, numRuns: 8, endOnFailure: true });
  expect(Object.keys(made).sort()).toEqual(['link', 'put', 'remove', 'revert', 'revertTo']);
});
