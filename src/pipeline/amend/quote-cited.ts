import { meanBy } from 'es-toolkit';
import type { Clause } from '../../domain/entities/law.js';
import { findPassage, type Document } from '../../sources/read/index.js';
import { containment, termSet } from '../words/terms.js';

/** Where a clause's words are in a document. */
export interface Anchor {
  clauseId: string;
  citation?: string;
  start: number;
  end: number;
}

export interface Unquoted {
  clauseId: string;
  citation: string;
  reason: string;
}

/** Of the words of a summary, the share that its own provision has on average is well above this, and another's below. */
const RESEMBLANCE = 0.15;
/** Fewer summaries than this say too little about a document. */
const ENOUGH = 3;

/** Finds CITED clauses in a document by their citations, and says why the others could not be. */
export function quoteCited(clauses: Clause[], document: Document): { anchors: Anchor[]; unquoted: Unquoted[] } {
  const cited = clauses.filter(({ grounding }) => grounding === 'CITED');
  const found = cited.flatMap((clause) => {
    const passage = findPassage(document, clause.citation!);
    return passage ? [{ clause, passage }] : [];
  });
  // Every law has an Article 4, so a citation alone would take its quote from the wrong document too.
  const comparable = found.filter(({ clause }) => clause.localSummary || (document.language ?? 'en') === 'en');
  const resemblance = meanBy(comparable, ({ clause, passage }) =>
    containment(termSet(clause.localSummary ?? clause.summary!), termSet(`${passage.leadIn} ${passage.text}`)),
  );
  const isOther = comparable.length >= ENOUGH && resemblance < RESEMBLANCE;
  const anchors = isOther
    ? []
    : found.map(({ clause, passage: { start, end } }) => ({ clauseId: clause.id, start, end }));
  const reason = isOther
    ? 'The cited provisions do not resemble their summaries: this seems to be another document, or a translation.'
    : 'The document has no such provision.';
  const quoted = new Set(anchors.map(({ clauseId }) => clauseId));
  const unquoted = cited
    .filter(({ id }) => !quoted.has(id))
    .map(({ id, citation }) => ({ clauseId: id, citation: citation!, reason }));
  return { anchors, unquoted };
}
