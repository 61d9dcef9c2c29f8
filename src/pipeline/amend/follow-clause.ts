import { maxBy } from 'es-toolkit';
import type { Clause } from '../../domain/entities/law.js';
import { findPassage, locateQuote, type Document, type Passage } from '../../sources/read/index.js';
import { introOf } from '../extract/filter.js';
import { containment, likeness, squeeze, termSet } from '../words/terms.js';

/** What became of a quoted clause in a later text of its policy. */
export type Fate = { type: 'KEPT' | 'CHANGED'; passage: Passage } | { type: 'REPEALED' };

/** Such a citation only counts paragraphs or pages, so it shifts whenever anything is put in before it. */
const POSITIONAL = /^(paragraph|page) \d+$/;
const SAME_PROVISION = 0.4;

const stretchesOf = ({ units, passages, text }: Document): Passage[] => [
  ...passages,
  ...units.map((unit) => ({ ...unit, text: text.slice(unit.start, unit.end) })),
];

/** Gives a function that follows the clauses quoted from one text into another. */
export function followClauses(older: Document, newer: Document): (clause: Clause) => Fate {
  const fingerprint = ({ citation, text }: Passage) => `${POSITIONAL.test(citation) || citation} ${squeeze(text)}`;
  const before = stretchesOf(older);
  const untouched = new Set(before.map(fingerprint));
  // What stands as it stood is its own successor, and no other clause's, however alike they are.
  const rewritten = stretchesOf(newer)
    .filter((stretch) => !untouched.has(fingerprint(stretch)))
    .map((passage) => ({ passage, terms: termSet(passage.text) }));

  return ({ quote = '', quoteStart = 0, quoteEnd = 0, citation = '' }) => {
    const was =
      before.find(({ start, end }) => start <= quoteStart && quoteEnd <= end && end - start === quote.length) ??
      older.passages.findLast(({ start }) => start <= quoteStart)!;
    const cited = findPassage(newer, citation);
    const places = POSITIONAL.test(citation) ? newer.passages : cited ? [cited] : [];
    for (const place of places) {
      const span = locateQuote(place.text, quote);
      if (!span) continue;
      const [start, end] = [place.start + span.start, place.start + span.end];
      const own = newer.passages.findLast((passage) => passage.start <= start)!;
      // Words that are put in around a quote, or into its lead-in, change it as much as words within it.
      const around = findPassage(older, citation)?.text === quote ? place : own;
      const isSame =
        squeeze(around.text) === squeeze(was.text) && squeeze(introOf(own.leadIn)) === squeeze(introOf(was.leadIn));
      const name = POSITIONAL.test(citation) ? place.citation : citation;
      if (!isSame) return { type: 'CHANGED', passage: { ...around, citation: name } };
      return { type: 'KEPT', passage: { ...own, citation: name, start, end, text: newer.text.slice(start, end) } };
    }
    const terms = termSet(was.text);
    const scored = rewritten.map(({ passage, terms: its }) => {
      const inPlace = passage.citation === cited?.citation && !POSITIONAL.test(citation);
      const score = likeness(terms, its);
      return {
        passage: inPlace ? { ...passage, citation } : passage,
        score: inPlace ? (score + containment(terms, its)) / 2 + 0.1 : score - 0.2,
      };
    });
    const best = maxBy(scored, ({ score }) => score);
    return best && best.score >= SAME_PROVISION ? { type: 'CHANGED', passage: best.passage } : { type: 'REPEALED' };
  };
}
