import { z } from 'zod';
import { origin, partialDate } from '../entities/fields.js';
import { EFFECTS, GROUNDINGS, LEGAL_STATUSES, POLICY_KINDS } from '../entities/law.js';

/** An empty list asks for nothing, like a missing one. Order and repeats do not matter. */
const listOf = <T extends string>(element: z.ZodType<T>) =>
  z
    .array(element)
    .max(1000)
    .nullish()
    .transform((list) => (list?.length ? [...new Set(list)].sort() : undefined));

const optional = <T>(schema: z.ZodType<T>) => schema.nullish().transform((value) => value ?? undefined);

const ref = z.string().max(2000);

/** Picks categories by the law behind them, and items by those categories and their own traits. */
export const subsetFilter = z
  .strictObject({
    suite: optional(ref),
    languages: listOf(ref),
    variants: listOf(ref),
    inPaperSample: optional(z.boolean()),
    under: listOf(ref),
    jurisdictions: listOf(ref),
    match: optional(z.enum(['ANY', 'ALL'])),
    excludeJurisdictions: listOf(ref),
    includeSubdivisions: optional(z.boolean()),
    policies: listOf(ref),
    policyKinds: listOf(z.enum(POLICY_KINDS)),
    statuses: listOf(z.enum(LEGAL_STATUSES)),
    inForceOn: optional(partialDate),
    publishedFrom: optional(partialDate),
    publishedTo: optional(partialDate),
    effects: listOf(z.enum(EFFECTS)),
    groundings: listOf(z.enum(GROUNDINGS)),
    origins: listOf(origin),
  })
  .partial();

export type SubsetFilterInput = z.input<typeof subsetFilter>;

/** Once resolved, its names are ids, so that equal requests have equal JSON. */
export type SubsetFilter = z.output<typeof subsetFilter>;

const LAW_FIELDS = [
  'jurisdictions',
  'policies',
  'policyKinds',
  'statuses',
  'inForceOn',
  'publishedFrom',
  'publishedTo',
  'effects',
  'groundings',
  'origins',
] as const;

/** Whether only categories that some clause feeds can be in the subset. */
export const requiresLaw = (filter: SubsetFilter): boolean => LAW_FIELDS.some((field) => filter[field] !== undefined);

export const filtersItems = ({ suite, languages, variants, inPaperSample }: SubsetFilter): boolean =>
  [suite, languages, variants, inPaperSample].some((part) => part !== undefined);
