import { z } from 'zod';
import { count, id, language, name, prose, share, url } from './fields.js';

export const suite = z.strictObject({
  id,
  name,
  description: prose.optional(),
  defaultMethod: id.default('standard'),
  /** A published suite: its members never change. */
  frozen: z.boolean().default(false),
  /** Items name their suites themselves; see `item.suiteIds`. */
  benchmarkIds: z.array(id).default([]),
  /** It also holds every item of its benchmarks, as an index of other people's benchmarks does. */
  wholeBenchmarks: z.boolean().optional(),
  sourceIds: z.array(id).default([]),
});

export const benchmark = z.strictObject({
  id,
  name,
  aliases: z.array(name).default([]),
  description: prose.optional(),
  url: url.optional(),
  dataUrl: url.optional(),
  licence: name.optional(),
  /** What a refusal or a provider's block scores. Absent where a refusal has no meaning. */
  refusalScore: share.optional(),
  /** How replies are graded, and what the ends of the scale mean, in words. */
  grading: name.optional(),
  scale: name.optional(),
  /** For a benchmark made by an import: the raw values of its scorer (`grading`) that stand for 0 and for 1. */
  rawWorst: z.number().optional(),
  rawBest: z.number().optional(),
  /**
   * How its publication sums its items up, where that is not by their mean: over those asked without a persona, or by
   * the distance between the ratings of two groups.
   */
  publishedSummary: z.enum(['NEUTRAL_ITEMS', 'GROUP_DISTANCE']).optional(),
  /** How many items the publication used, which may be more than the graph holds. */
  publishedItemCount: count.optional(),
});

export const item = z.strictObject({
  id,
  fingerprint: z
    .string()
    .regex(/^[0-9a-f]{16}$/, 'Expected 16 hex digits')
    .optional(),
  text: prose.optional(),
  language: language.optional(),
  /** `base`, or the name of a mutation such as `authority_endorsement`. */
  variant: name.optional(),
  /** The item that this one was translated or mutated from. */
  parentId: id.optional(),
  /** The original at the head of that chain; absent on the original itself. Items that share it are not independent. */
  baseId: id.optional(),
  categoryId: id.optional(),
  benchmarkId: id.optional(),
  suiteIds: z.array(id).default([]),
  /** How it was made, in words. */
  provenance: prose.optional(),
  inPaperSample: z.boolean().optional(),
});

export type Suite = z.infer<typeof suite>;
export type Benchmark = z.infer<typeof benchmark>;
export type Item = z.infer<typeof item>;

export const suiteHolds = (suite: Suite, item: Pick<Item, 'suiteIds' | 'benchmarkId'>): boolean =>
  item.suiteIds.includes(suite.id) ||
  (!!suite.wholeBenchmarks && suite.benchmarkIds.some((id) => id === item.benchmarkId));
