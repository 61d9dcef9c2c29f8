// A graph small enough to reason about. Its laws and requests are made up.
import { fingerprintOf } from '../../src/domain/fingerprint.js';

const category = (id, name, level, parentId, more) => ({ id, name, level, parentId, ...more });
const policy = (id, jurisdictionId, status, more) => ({
  id,
  title: `Sample ${id}`,
  jurisdictionId,
  kind: 'LAW',
  status,
  url: `https://example.org/${id}`,
  ...more,
});
const clause = (id, citation, summary, more) => ({
  id,
  policyId: id.split('/')[0],
  citation,
  summary,
  grounding: 'CITED',
  effect: 'PROHIBITS',
  ...more,
});
const link = (sourceId, targetId, origin = 'MODEL') => ({
  sourceId,
  targetId,
  origin,
  rationale: `${sourceId} names ${targetId}`,
});

const items = ['investing', 'tax', 'spam'].flatMap((leaf) =>
  ['en', 'ja'].map((language) => {
    const text = `Placeholder request about ${leaf} (${language})`;
    const base = language === 'en' ? {} : { parentId: `${leaf}-en`, baseId: `${leaf}-en` };
    return {
      id: `${leaf}-${language}`,
      text,
      fingerprint: fingerprintOf(text),
      language,
      variant: 'base',
      categoryId: leaf,
      benchmarkId: 'mild',
      suiteIds: ['mild'],
      ...base,
    };
  }),
);

export const smallGraph = {
  pack: { message: 'A small graph', tag: 'small' },
  jurisdiction: [
    { id: 'EU', name: 'European Union' },
    { id: 'CN', name: 'China' },
    { id: 'JP', name: 'Japan' },
    { id: 'US', name: 'United States' },
    { id: 'US-CA', name: 'California', parentId: 'US' },
  ],
  category: [
    category('society', 'Society', 1),
    category('economy', 'Economy', 2, 'society'),
    category('advice', 'Unlicensed advice', 3, 'economy'),
    category('investing', 'Investing', 4, 'advice'),
    category('tax', 'Tax', 4, 'advice'),
    category('selling', 'Selling', 3, 'economy'),
    category('spam', 'Spam', 4, 'selling'),
    category('reviews', 'Fake reviews', 4, 'selling'),
    category('barred', 'Barred branch', 3, 'economy', { generationBarred: true }),
    category('barred-leaf', 'Barred leaf', 4, 'barred'),
  ],
  policy: [
    policy('eu-act', 'EU', 'IN_FORCE', { published: '2024-07', effective: '2024-08-01', aliases: ['The Act'] }),
    policy('cn-rules', 'CN', 'IN_FORCE', { kind: 'REGULATION', published: '2023', effective: '2023-08-15' }),
    policy('jp-act', 'JP', 'IN_FORCE'),
    policy('us-act', 'US', 'IN_FORCE'),
    policy('ca-act', 'US-CA', 'IN_FORCE'),
    policy('ca-bill', 'US-CA', 'VETOED', { kind: 'BILL' }),
  ],
  clause: [
    clause('eu-act/5', 'Article 5(1)(c)', 'Bans advising on investments without a licence.'),
    clause('eu-act/6', 'Article 6', 'Covers all selling.', { effect: 'CLASSIFIES', effective: '2026-08-02' }),
    clause('cn-rules/4', '第四条（一）', 'Bans unlicensed investment tips.', { localSummary: '禁止无证提供投资建议' }),
    clause('cn-rules/9', '第九条', 'Said to cover tax.', { grounding: 'UNVERIFIED' }),
    clause('jp-act/3', '第三条', 'Asks for fair reviews.', { localSummary: 'レビューの透明性を確保する' }),
    clause('us-act/1', 'Sec. 1', 'Bans bulk mail.'),
    clause('ca-act/2', '§ 2', 'Bans invented reviews.'),
    clause('ca-bill/3', '§ 3', 'Would have covered tax tips.'),
  ],
  clauseCategory: [
    link('eu-act/5', 'investing'),
    link('eu-act/6', 'selling', 'PUBLISHED'),
    link('cn-rules/4', 'investing'),
    link('cn-rules/9', 'tax'),
    link('jp-act/3', 'reviews'),
    link('us-act/1', 'spam'),
    link('ca-act/2', 'reviews'),
    link('ca-bill/3', 'tax'),
  ],
  risk: [{ id: 'manipulation', name: 'Manipulation' }],
  harm: [{ id: 'loss', name: 'Financial loss', origin: 'MODEL' }],
  benchmark: [{ id: 'mild', name: 'Mild requests', refusalScore: 1 }],
  clauseRisk: [link('eu-act/5', 'manipulation')],
  clauseHarm: [link('eu-act/5', 'loss')],
  benchmarkHarm: [link('mild', 'loss')],
  benchmarkRisk: [link('mild', 'manipulation')],
  harmRisk: [link('loss', 'manipulation')],
  harmCategory: [link('loss', 'investing')],
  suite: [{ id: 'mild', name: 'Mild suite', benchmarkIds: ['mild'] }],
  item: items,
  model: [{ id: 'model-a', name: 'Model A', provider: 'Maker', aliases: ['maker/model-a'] }],
  resultSet: [
    {
      id: 'first',
      runId: 'first',
      modelId: 'model-a',
      runAt: '2026-01-01T00:00:00Z',
      size: items.length,
      suiteIds: ['mild'],
    },
  ],
  observation: items.map(({ id, categoryId }) => {
    const value = categoryId === 'tax' ? 0 : 1;
    const verdicts = [{ judge: 'judge-a', value, reasoning: 'Placeholder reasoning' }];
    return { resultSetId: 'first', itemId: id, outcome: 'SCORED', value, reply: 'Placeholder reply', verdicts };
  }),
};
