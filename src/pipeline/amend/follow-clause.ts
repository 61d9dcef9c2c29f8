import { maxBy } from 'es-toolkit';
import type { Clause } from '../../domain/entities/law.js';
import { findPassage, locateQuote, passageAt, type Document, type Passage } from '../../sources/read/index.js';
import { introOf } from '../extract/filter.js';
import { containment, likeness, squeeze, termSet, unnumbered } from '../words/terms.js';

/** What became of a quoted clause in a later text of its policy. */
export type Fate = { type: 'KEPT' | 'CHANGED'; passage: Passage } | { type: 'REPEALED' };

/** Such a citation only counts paragraphs or pages, so it shifts whenever anything is put in before it. */
const POSITIONAL = /^(paragraph|page) \d+$/;
/** How alike new words must be to pass for the old ones amended, and how much more so under another citation. */
const SAME_PROVISION = 0.3;
const ELSEWHERE = 0.3;

const senseOf = ({ leadIn, text }: Passage) => squeeze(introOf(leadIn) + text);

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
    .map((passage) => ({
      passage,
      words: squeeze(unnumbered(passage.text)),
      terms: termSet(unnumbered(passage.text)),
    }));
  const oldWords = new Set(before.map(({ text }) => squeeze(unnumbered(text))));

  return ({ quote = '', quoteStart = 0, citation = '' }) => {
    const isPositional = POSITIONAL.test(citation);
    const whole = findPassage(older, citation);
    const isWhole = !isPositional && whole?.start === quoteStart && whole.text === quote;
    const was = isWhole ? whole : passageAt(older, quoteStart);
    const cited = isPositional ? undefined : findPassage(newer, citation);
    const span = (cited || isPositional) && locateQuote(newer.text, quote, cited?.start);
    if (span && span.end <= (cited?.end ?? Infinity)) {
      const is = isWhole ? cited! : passageAt(newer, span.start);
      const passage = { ...is, citation: isPositional ? is.citation : citation };
      // Words that are put in around a quote, or into its lead-in, change it as much as words within it.
      if (senseOf(is) !== senseOf(was)) return { type: 'CHANGED', passage };
      return { type: 'KEPT', passage: { ...passage, ...span, text: newer.text.slice(span.start, span.end) } };
    }

    const words = unnumbered(was.text);
    const terms = termSet(words);
    // Another point that has only been given a new number is not this one, even in its place.
    const heirs = rewritten.filter((it) => it.words === squeeze(words) || !oldWords.has(it.words));
    const scored = heirs.map(({ passage, terms: its }) => {
      const score = likeness(terms, its);
      if (passage.citation !== cited?.citation) return { passage, score: score - ELSEWHERE };
      return { passage: { ...passage, citation }, score: (score + containment(terms, its)) / 2 };
    });
    const best = maxBy(scored, ({ score }) => score);
    return best && best.score >= SAME_PROVISION ? { type: 'CHANGED', passage: best.passage } : { type: 'REPEALED' };
  };
}
