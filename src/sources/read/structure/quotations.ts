import type { Block } from '../document.js';
import { opensList } from '../typography.js';
import { parseMarker, type Marker } from './markers.js';

const MAX_QUOTED = 300;
const OPENING = /^(?:["“‘«„]|``) ?/;
const CLOSING = /(?:["”’»“]|'')[.;,]?(?: and| or| \(NR\))?$/;

/** Marks the provisions that an amendment quotes. It opens the quotation once, and may close it much later. */
export function markQuotations(blocks: Block[]): Block[] {
  const opens = (at: number) => OPENING.test(blocks[at]!.text) && opensList(blocks[at - 1]?.text ?? '');
  let host: Marker | undefined;
  let quotedUntil = -1;

  /** A quotation that is never closed, or only in a footnote, must not swallow the provisions after it. */
  function endOf(start: number): number {
    for (let at = start; at < Math.min(blocks.length, start + MAX_QUOTED); at++) {
      const { text } = blocks[at]!;
      const marker = parseMarker(text);
      const resumes =
        !!host && marker?.word === host.word && marker?.number === String(Number.parseInt(host.number) + 1);
      if (at > start && (resumes || (opens(at) && text[0] === blocks[start]!.text[0]))) break;
      if (CLOSING.test(text.slice(-12))) return at;
    }
    return start;
  }

  return blocks.map((block, at) => {
    if (at > quotedUntil && opens(at)) {
      const inner = block.text.slice(0, 100).replace(OPENING, '');
      if (parseMarker(inner.replace(/["”’»“].*/, ''))) quotedUntil = endOf(at);
    }
    if (at <= quotedUntil) return { ...block, quoted: true };
    const marker = block.quoted ? undefined : parseMarker(block.text);
    if (marker?.level === 'provision') host = marker;
    return block;
  });
}
