import type { Policy } from '../../domain/entities/law.js';
import { fold } from '../../domain/names.js';
import { harmsIn } from '../words/harms.js';
import { likeness, termSet, unnumbered } from '../words/terms.js';

const NEAR = 0.9;
const DECISIVE = /\b(not?|never|unless|except|shall|should|must|may)\b|\d+|[不非未无禁]|ない|아니/g;

/** The clauses seen so far, to tell whether another says the same again. */
export class Duplicates {
  private readonly seen = new Map<string, Set<string>[]>();

  /**
   * Takes in a clause's words and gives true, unless it has their near twin. Twins are of one jurisdiction and one
   * legal status, so that neither another country's law nor a vetoed bill stands in for a law. They also agree in
   * every harm, number and negation.
   */
  admit(policy: Policy, quote: string, intro: string): boolean {
    const [words, lead] = [quote, intro].map((text) => fold(unnumbered(text))) as [string, string];
    const both = `${lead} ${words}`;
    const owner = policy.jurisdictionId ?? `issuer ${policy.issuer ?? policy.id}`;
    const key = JSON.stringify([owner, policy.status, harmsIn(both), both.match(DECISIVE), [...termSet(lead)]]);
    const [terms, others] = [termSet(words), this.seen.get(key) ?? []];
    if (others.some((other) => likeness(terms, other) >= NEAR)) return false;
    this.seen.set(key, [...others, terms]);
    return true;
  }
}
