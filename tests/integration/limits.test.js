import { getIntrospectionQuery } from 'graphql';
import { clientOf } from '../../src/api/http/rate.js';
import { startServer, useServer } from '../support/server.js';

const server = useServer();
const times = (count, make) => Array.from({ length: count }, (_, n) => make(n)).join(' ');
const nested = (depth, open, close) =>
  `{ graph { category(ref: "economy") { ${open.repeat(depth)} name ${close.repeat(depth)} } } }`;
const refusal = (words) => ({
  errors: [{ message: expect.stringContaining(words), extensions: { code: 'LIMIT_EXCEEDED' } }],
});

async function withLimits(limits, work) {
  const limited = await startServer({ keepData: true, config: { limits } });
  await work(limited).finally(limited.stop);
}

test.each(
  [
    ['depth', nested(30, 'parent {', '}')],
    ['depth', nested(6000, 'a {', '}')],
    ['aliases', `{ ${times(101, (n) => `a${n}: viewer { name }`)} }`],
    [
      'fields',
      `{ ...f0 } ${times(60, (n) => `fragment f${n} on Query { ...f${n + 1} ...f${n + 1} }`)} fragment f60 on Query { __typename }`,
    ],
    ['fields side by side', `{ ${times(900, () => '__typename')} }`],
    ['operations and fragments', times(101, (n) => `query q${n} { __typename }`)],
    ['tokens', `{ graph { subset(filter: { languages: [${times(21_000, () => '"a"')}] }) { __typename } } }`],
    ['too large', `{ __typename } # ${'x'.repeat(2 ** 21)}`],
  ].map(([words, query]) => ({ words, query })),
)('a query is refused for its $words', async ({ words, query }) => {
  expect(await server.post(query, {}, null)).toMatchObject(refusal(words));
});

test('variables nested without end are refused', async () => {
  const body = `{"query":"{__typename}","variables":{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}}`;
  const response = await fetch(`${server.url}/graphql`, {
    method: 'POST',
    headers: { 'content-type': 'application/json' },
    body,
  });
  expect(await response.json()).toMatchObject(refusal('nested'));
});

test('a walk that multiplies is stopped by its cost, compiled or not', async () => {
  const walk = `{ graph { suite(ref: "mild") { ${'items { nodes { suites {'.repeat(7)} ${times(20, (n) => `a${n}: id`)} ${'} } }'.repeat(7)} } } }`;
  for (let round = 0; round < 2; round++)
    expect(await server.post(walk, {}, null)).toMatchObject({ data: null, ...refusal('costs more than 1,000,000') });
});

test('introspection is within the limits', async () => {
  expect((await server.query(getIntrospectionQuery())).__schema.types.length).toBeGreaterThan(100);
});

test('an answer that is too long is refused', () =>
  withLimits({ responseCharacters: 200 }, async ({ post }) => {
    expect(await post('{ graph { clauses { nodes { summary } } } }')).toMatchObject(refusal('longer than 200'));
  }));

test('a query that takes too long is given up', () =>
  withLimits({ seconds: 0.05 }, async ({ post, services }) => {
    services.graph.at = () => new Promise(() => {});
    expect(await post('{ graph { version { number } } }')).toMatchObject(refusal('more than 0.05 seconds'));
  }));

describe('requests a minute', () => {
  const rates = { requestsPerMinutePerAddress: 2, requestsPerMinutePerKey: 3 };
  async function statuses(url, count, headersOf) {
    const seen = [];
    for (let n = 0; n < count; n++)
      seen.push((await fetch(`${url}/graphql?query={__typename}`, { headers: headersOf(n) })).status);
    return seen;
  }

  test('are counted for each address behind a proxy, whatever the client claims before it', () =>
    withLimits(rates, async ({ url }) => {
      expect(await statuses(url, 3, (n) => ({ 'x-forwarded-for': `198.51.100.${n}, 203.0.113.1` }))).toEqual([
        200, 200, 429,
      ]);
      expect(
        await statuses(url, 3, () => ({ 'x-forwarded-for': '203.0.113.2', authorization: 'Bearer wrong' })),
      ).toEqual([401, 401, 429]);
      expect(await statuses(url, 3, () => ({}))).toEqual([200, 200, 200]);
      const refused = await fetch(`${url}/graphql?query={__typename}`, {
        headers: { 'x-forwarded-for': '203.0.113.1' },
      });
      expect(Number(refused.headers.get('retry-after'))).toBeGreaterThan(0);
      expect((await refused.json()).errors[0].extensions.code).toBe('RATE_LIMITED');
    }));

  test('ignore the header of a proxy that is not trusted, and are counted for each key apart', () =>
    withLimits({ ...rates, trustedProxies: [], exemptLoopback: false }, async ({ url }) => {
      expect(await statuses(url, 3, (n) => ({ 'x-forwarded-for': `203.0.113.${n}` }))).toEqual([200, 200, 429]);
      for (const token of [await server.keyFor('RESEARCHER'), await server.keyFor('RESEARCHER')]) {
        expect(await statuses(url, 4, () => ({ authorization: `Bearer ${token}` }))).toEqual([200, 200, 200, 429]);
      }
    }));

  test('take an IPv6 network for one client', () => {
    expect(clientOf('2001:db8:0:1::1')).toBe(clientOf('2001:db8:0:1:ffff::2'));
    expect(clientOf('2001:db8:0:2::1')).not.toBe(clientOf('2001:db8:0:1::1'));
    expect(clientOf('::ffff:203.0.113.1')).toBe(clientOf('203.0.113.1'));
  });
});
