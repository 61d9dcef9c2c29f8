import type { z } from 'zod';
import type { Effect } from '../../domain/entities/law.js';
import { asData, estimateTokens } from '../../llm/data.js';
import type { ModelRequest } from '../../llm/gateway.js';
import { locateQuote, type Passage } from '../../sources/read/index.js';
import { requestOf } from '../prompt.js';
import { squeeze } from '../words/terms.js';
import { introOf } from './filter.js';
import { EXTRACT, VERIFY, type extractReply } from './templates.js';

/** A stretch of a passage that may become a clause, with what a model said of it. */
export interface Candidate {
  citation: string;
  leadIn: string;
  /** The document's own characters from `start` on, never a model's copy of them. */
  quote: string;
  start: number;
  englishText?: string;
  summary?: string;
  effect?: Effect;
  binds?: string;
}

/** Small enough that a reply which quotes and translates every passage still fits its limit. */
export const BATCH_TOKENS = 1800;
/** In UTF-8. A word or two is in any text, and so grounds nothing, unless it is a whole passage. */
const MIN_QUOTE_BYTES = 20;

/** Cuts passages into runs that each make one request. None is left out or shortened. */
export function inBatches<P extends Passage>(passages: P[]): P[][] {
  const batches: P[][] = [];
  let room = 0;
  for (const passage of passages) {
    const tokens = estimateTokens(passage.text) + 10;
    if (tokens > room) {
      batches.push([]);
      room = BATCH_TOKENS;
    }
    batches.at(-1)!.push(passage);
    room -= tokens;
  }
  return batches;
}

export function extractRequest(model: string, passages: Passage[]): ModelRequest {
  // A lead-in is given once, and not at all where it is among the passages.
  const shown = new Set<string>();
  const lines = passages.flatMap(({ text, leadIn }, index) => {
    const leads = leadIn.split('\n').filter((line) => line && !shown.has(line));
    for (const line of [...leads, ...text.split('\n')]) shown.add(line);
    return [...leads.map((line) => `Lead-in: ${line}`), `[${index + 1}] ${text.replaceAll('\n', ' ')}`];
  });
  return requestOf(model, EXTRACT, asData('Passages', lines.join('\n')));
}

export const wholePassage = ({ citation, leadIn, text, start }: Passage): Candidate => ({
  citation,
  leadIn,
  quote: text,
  start,
});

/**
 * Finds each quote of a reply in the passages that the model was shown, and leaves out those that are not there.
 * Citation and offsets come from the document, so the model decides neither.
 */
export function groundQuotes<P extends Passage>(passages: P[], reply: z.output<typeof extractReply>) {
  return reply.clauses.flatMap(({ passage: number, quote, english, summary, effect, binds }) => {
    for (const passage of [...passages.slice(number - 1, number), ...passages]) {
      const span = spanIn(passage, quote);
      const words = span && passage.text.slice(span.start, span.end);
      if (!words || (Buffer.byteLength(words) < MIN_QUOTE_BYTES && words.length < passage.text.length / 2)) continue;
      const englishText = english?.trim() && squeeze(english) !== squeeze(words) ? english.trim() : undefined;
      const said = { englishText, summary, effect, binds: binds || undefined };
      const candidate: Candidate = {
        ...wholePassage(passage),
        quote: words,
        start: passage.start + span.start,
        ...said,
      };
      return [{ passage, candidate }];
    }
    return [];
  });
}

/** A model that reads a point as one sentence with its lead-in may quote both. The point's own words are kept. */
function spanIn({ text, leadIn }: Passage, quote: string) {
  const intro = `${introOf(leadIn)}\n`;
  const span = locateQuote(intro + text, quote, intro.length) ?? locateQuote(intro + text, quote);
  return span && span.end > intro.length
    ? { start: Math.max(0, span.start - intro.length), end: span.end - intro.length }
    : undefined;
}

/** The verifier sees the whole passage, so that a quote cannot change its sense by where it is cut. */
export const verifyRequest = (model: string, passage: Passage, candidate: Candidate): ModelRequest =>
  requestOf(
    model,
    VERIFY,
    passage.leadIn && asData('Lead-in', passage.leadIn),
    passage.text !== candidate.quote && asData('The passage that it is taken from', passage.text),
    asData('Quote', candidate.quote),
    candidate.englishText && asData('Translation', candidate.englishText),
    asData('Summary', candidate.summary ?? ''),
  );
