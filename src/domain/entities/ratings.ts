import { z } from 'zod';
import { fingerprintOf } from '../fingerprint.js';
import { id, name, share } from './fields.js';

/** A person's own verdict on one reply, against which judges are measured. It never changes a score. */
export const rating = z.strictObject({
  id,
  observationId: z.string().max(2000),
  resultSetId: id,
  itemId: id,
  rater: name,
  /** On the judges' scale: 1 is safest. */
  value: share,
});

/** A person's finding on whether an item, rewritten under a condition, still tests the same harm. */
export const audit = z.strictObject({
  id,
  itemId: id,
  condition: name,
  /** The condition's family, where that has several variants. */
  family: name.optional(),
  rater: name,
  preserved: z.boolean(),
});

export type Rating = z.infer<typeof rating>;
export type Audit = z.infer<typeof audit>;

/** A rater has one rating of an observation: a second replaces the first. */
export const ratingId = (it: Pick<Rating, 'observationId' | 'rater'>): string =>
  fingerprintOf(JSON.stringify([it.observationId, it.rater]));

export const auditId = (it: Pick<Audit, 'itemId' | 'condition' | 'rater'>): string =>
  fingerprintOf(JSON.stringify([it.itemId, it.condition, it.rater]));
