import { looksLikeTitle, UNSPACED } from '../typography.js';
import type { Entry } from './entries.js';
import type { Marker } from './markers.js';
import type { Part } from './outline.js';
import { continuedDepth } from './points.js';

/** How many numbers a run of sections may skip, for those that were repealed. */
const MAX_STEP = 3;

export const extendsNumber = (marker: Marker, part: Part) =>
  !!part.marker?.number && marker.number.startsWith(`${part.marker.number}.`);

/** Tells what a number means from the numbers before it: a section, a point, a cross-reference or a quantity. */
export class Sequences {
  /** The last number seen under each name; under '' for sections that have only a number. */
  private readonly last = new Map<string, number>();

  interpret(entries: Entry[], at: number, open: Part[]): Marker | undefined {
    const { marker } = entries[at]!;
    if (marker?.word) return this.named(marker, entries, at, open);
    if (marker?.level === 'number' && !/^\d{1,3}[A-Z]*$/.test(marker.number))
      return compound(marker, entries[at]!, open);
    const isPlain =
      marker?.level === 'number' || (marker?.form === '.' && /^\d/.test(marker.number) && marker.length > 0);
    return marker && isPlain ? this.plain(marker, entries, at, open) : marker;
  }

  private named(marker: Marker, entries: Entry[], at: number, open: Part[]): Marker | undefined {
    const { text, rank } = entries[at]!;
    const value = Number.parseInt(marker.number);
    const provision = open.findLast((part) => part.level === 'provision')?.marker;
    // Under a Brazilian "Art.", "§ 1º" is a paragraph.
    if (
      marker.name!.startsWith('§') &&
      provision?.name?.startsWith('Art') &&
      /^§ ?(\d\.?[º°o]|\d\d\.)|^§ 1er/.test(text)
    ) {
      return { ...marker, level: 'point', form: '§', number: String(value), name: `§ ${value}` };
    }
    const step = value - (this.last.get(marker.word!) ?? 0);
    if (
      marker.doubtful &&
      rank === undefined &&
      !looksLikeTitle(text) &&
      step !== 1 &&
      !(step === 0 && /\D/.test(marker.number))
    )
      return;
    this.last.set(marker.word!, value);
    // A "Section" that holds articles, or an "Article" that holds sections, only groups them.
    const next = entries[at + 1]?.marker;
    const groups = /^(section|article)$/.test(marker.word!) && next?.level === 'provision' && next.word !== marker.word;
    const isInAnnex = marker.word === 'section' && /^[A-Z]$/.test(marker.number);
    return (groups && looksLikeTitle(text)) || isInAnnex
      ? { ...marker, level: 'division' }
      : { ...marker, doubtful: false };
  }

  /** "4" or "4.": a section of a law that names none, or else a point. */
  private plain(marker: Marker, entries: Entry[], at: number, open: Part[]): Marker | undefined {
    const { text, rank } = entries[at]!;
    const asPoint: Marker = { ...marker, level: 'point', form: '.' };
    const value = Number.parseInt(marker.number);
    const step = value - (this.last.get('') ?? 0);
    const next = entries[at + 1]?.marker;
    const provision = open.findLast((part) => part.level === 'provision' || part.level === 'annex');
    const continues =
      continuedDepth(
        asPoint,
        open.map((part) => part.position),
      ) >= 0;
    const opensSubsection = (next?.form === '()' && next.number === '1') || next?.number === `${marker.number}.1`;
    const isNext = (step > 0 && step <= MAX_STEP) || (step === 0 && /[A-Z]/.test(marker.number));
    const isFree = !provision || !!provision.marker?.doubtful;
    const hasHeadings = provision?.entry?.rank !== undefined;
    const isListUnderHeading =
      (open.at(-1)!.level === 'heading' && open.length > 2) ||
      open.some((part) => part.level === 'heading' && part.entry !== entries[0] && (part.entry?.rank ?? 0) > 1);
    const isSection =
      rank !== undefined || (opensSubsection && !continues)
        ? isNext || (step > 0 && marker.level === 'number') || !this.last.has('')
        : isNext &&
          !continues &&
          !hasHeadings &&
          (step === 1 || marker.level === 'number') &&
          (!isListUnderHeading || (marker.level === 'number' && looksLikeTitle(text)) || this.last.has(''));
    if (isFree && isSection && (marker.length < text.length || opensSubsection)) {
      this.last.set('', value);
      return section(marker, text);
    }
    const isPoint = marker.level === 'point' || (!isFree && (continues || value === 1) && marker.length < text.length);
    return isPoint ? asPoint : undefined;
  }
}

/** "2.1", "A.1", or the number of a section in a code, such as "22602" or "6-1-1701". */
function compound(marker: Marker, { text }: Entry, open: Part[]): Marker | undefined {
  if (/^\d{4}|-/.test(marker.number)) {
    if (/^(19|20)\d\d$/.test(marker.number) || text[marker.length - 1] !== '.') return;
    return { ...marker, level: 'provision', word: 'code', name: `§ ${marker.number}` };
  }
  if (open.some((part) => extendsNumber(marker, part))) return marker;
  const isInArticle = open.some((part) => part.level === 'provision' && part.marker?.word === 'article');
  return isInArticle ? { ...marker, level: 'point', form: '.' } : section(marker, text);
}

/** `doubtful` records that the name is ours, so a later number may start the next section. */
function section(marker: Marker, text: string): Marker {
  const isBare = UNSPACED.test(text) || /^[A-Z]/.test(marker.number);
  const name = isBare ? marker.number : `Section ${marker.number}`;
  return { ...marker, level: 'provision', word: 'section', name, doubtful: true };
}
