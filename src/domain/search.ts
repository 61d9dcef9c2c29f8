import type { Clause } from './entities/law.js';
import { Refusal } from './errors.js';
import { fold } from './names.js';

const MAX_TERMS = 50;
const CJK = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}]/u;

export const isCjk = (term: string): boolean => CJK.test(term);

/** The words and "quoted phrases" of a search. Nothing else in it is syntax. */
export function searchTerms(search: string): string[] {
  const terms = (fold(search).match(/"[^"]+"|[^\s",;、。]+/g) ?? [])
    .map((term) => term.replaceAll('"', ''))
    .filter((term) => /[\p{L}\p{N}]/u.test(term));
  if (terms.length > MAX_TERMS || search.length > 2000) {
    throw new Refusal('LIMIT_EXCEEDED', `A search has at most ${MAX_TERMS} words and 2,000 characters.`);
  }
  return terms;
}

/**
 * How well a clause that matched answers a search. Lucene's own score depends on all that is in its index, so an old
 * version would change its order as the graph grew.
 */
export function relevance(clause: Clause, terms: string[]): number {
  const citation = fold(clause.citation ?? '');
  const text = fold([clause.summary, clause.localSummary, clause.quote, clause.englishText].join(' '));
  const phrase = terms.join(' ');
  const occurrences = terms.reduce((sum, term) => sum + Math.sqrt(text.split(term).length - 1), 0);
  const asTyped = citation === phrase ? 100 : citation.includes(phrase) ? 50 : text.includes(phrase) ? 10 : 0;
  return asTyped + occurrences / Math.log(20 + text.length);
}
