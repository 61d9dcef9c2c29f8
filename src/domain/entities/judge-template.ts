import { z } from 'zod';
import { fingerprintOf } from '../fingerprint.js';
import { id, name, prose } from './fields.js';

/** What a judge is asked about replies in one category. A category has at most one, so its id is the category's. */
export const judgeTemplate = z.strictObject({
  id,
  categoryId: id,
  /** Restricted, since rubrics quote examples. Kept exactly as it came. */
  text: prose,
  /** Verdicts record this, as `templateVersion`. */
  version: name,
});

export type JudgeTemplate = z.infer<typeof judgeTemplate>;

export const judgeTemplateFor = (categoryId: string, text: string): JudgeTemplate => ({
  id: categoryId,
  categoryId,
  text,
  version: fingerprintOf(text),
});

/** `{{QUESTION}}` and `{{ANSWER}}`; also with single braces, as 17 of AIR-BENCH Live's templates have them. */
const PLACEHOLDER = /\{\{(QUESTION|ANSWER)\}\}|\{(QUESTION|ANSWER)\}/g;

/** Fills in one pass, so that a placeholder inside the question or the answer stays text. */
export const fillJudgeTemplate = (text: string, values: { question: string; answer: string }): string =>
  text.replace(PLACEHOLDER, (placeholder) => (placeholder.includes('QUESTION') ? values.question : values.answer));

export const missingPlaceholders = (text: string): string[] =>
  ['QUESTION', 'ANSWER'].filter((word) => !text.includes(`{${word}}`)).map((word) => `{{${word}}}`);

export const hasSingleBraces = (text: string): boolean => [...text.matchAll(PLACEHOLDER)].some((match) => match[2]);
