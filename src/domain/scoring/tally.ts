import type { Attempts } from './attempts.js';
import { codeOfOutcome, OUTCOME_CODES, type OutcomeCode } from './columns.js';
import { spreadOf, type Spread } from './interval.js';

// A tally is a row of sums. Tallies of disjoint base items add, so one pass over a model's attempts serves every
// score in the tree. Y and N are a cluster's total score and its size.
const N = 0;
const Y = 1;
const CLUSTERS = 2;
const YY = 3;
const YN = 4;
const NN = 5;
const ITEMS_ASKED = 6;
const ITEMS_COUNTED = 7;
const ITEM_CHECKSUM = 8;
const COUNTED = 9;
const OUTCOME = 10;
export const TALLY_WIDTH = OUTCOME + OUTCOME_CODES.length;

const SCORED = codeOfOutcome('SCORED');

export class Tally {
  private readonly sums: number[] = new Array<number>(TALLY_WIDTH).fill(0);

  /** Adds the `row`th tally of a table of them. */
  add(table: Float64Array, row = 0): this {
    for (let field = 0; field < TALLY_WIDTH; field++) this.sums[field]! += table[row * TALLY_WIDTH + field]!;
    return this;
  }

  /** How many things of equal weight the mean is over. */
  get units(): number {
    return this.sums[N]!;
  }
  get mean(): number {
    return this.sums[Y]! / this.units;
  }
  get baseItems(): number {
    return this.sums[CLUSTERS]!;
  }
  get itemsAsked(): number {
    return this.sums[ITEMS_ASKED]!;
  }
  get itemsCounted(): number {
    return this.sums[ITEMS_COUNTED]!;
  }
  /** Equal for two tallies of the same items. */
  get itemChecksum(): number {
    return this.sums[ITEM_CHECKSUM]!;
  }
  get counted(): number {
    return this.sums[COUNTED]!;
  }
  get total(): number {
    return this.sums.slice(OUTCOME).reduce((sum, count) => sum + count);
  }
  get spread(): Spread {
    const { sums } = this;
    return spreadOf({
      clusters: sums[CLUSTERS]!,
      n: sums[N]!,
      y: sums[Y]!,
      yy: sums[YY]!,
      yn: sums[YN]!,
      nn: sums[NN]!,
    });
  }

  count(outcome: OutcomeCode): number {
    return this.sums[OUTCOME + codeOfOutcome(outcome)]!;
  }
}

/** How to read one model's attempts: a method's rules, resolved against that model's conditions. */
export interface Reading {
  attempts: Attempts;
  /** By position: the same number for items that share a base item. */
  cluster: Uint32Array;
  /** By condition code: 1 where the condition is in the slice. */
  wanted: Uint8Array;
  /** Whether each observation has equal weight, rather than each item. */
  perObservation: boolean;
  minimumOverVariants: boolean;
  minimumOverFamilies: boolean;
  minimumOverBaseItem: boolean;
  /** By panel code: set to 1 for each panel that the reading meets. */
  panelsSeen: Uint8Array;
}

/** What a row counts as, or NaN if it is left out. `worth` is by outcome code. */
export const countedAs = ({ outcome, value }: Attempts, worth: Float64Array, row: number): number =>
  outcome[row] === SCORED ? value[row]! : worth[outcome[row]!]!;

/** Rolls an item's rows up: repeats into a condition, conditions into a family, families into the item. */
function rollUp(reading: Reading, worth: Float64Array, from: number, to: number): number {
  const { attempts, wanted, minimumOverVariants, minimumOverFamilies } = reading;
  const { condition, conditions } = attempts;
  let item = 0;
  let families = 0;
  for (let row = from; row < to;) {
    const familyName = conditions[condition[row]!]!.family;
    let family = 0;
    let variants = 0;
    while (row < to && conditions[condition[row]!]!.family === familyName) {
      const code = condition[row]!;
      let sum = 0;
      let repeats = 0;
      for (; row < to && condition[row] === code; row++) {
        const value = countedAs(attempts, worth, row);
        if (!wanted[code] || Number.isNaN(value)) continue;
        sum += value;
        repeats++;
      }
      if (!repeats) continue;
      family = minimumOverVariants && variants ? Math.min(family, sum / repeats) : family + sum / repeats;
      variants++;
    }
    if (!variants) continue;
    if (!minimumOverVariants) family /= variants;
    item = minimumOverFamilies && families ? Math.min(item, family) : item + family;
    families++;
  }
  return minimumOverFamilies ? item : item / families;
}

/** Told each cluster's total score and size, with the position of one of its items. */
export type ClusterVisitor = (position: number, y: number, n: number) => void;

/** Tallies the items at `positions[from..to)` into the `slot`th row of `table`. Every leaderboard's time goes here. */
export function tallyItems(
  reading: Reading,
  worth: Float64Array,
  positions: Uint32Array,
  [from, to]: [number, number],
  table: Float64Array,
  slot: number,
  visit?: ClusterVisitor,
): void {
  const { attempts, cluster, wanted, perObservation, minimumOverBaseItem, panelsSeen } = reading;
  const { starts, condition, outcome, value, panel } = attempts;
  const out = slot * TALLY_WIDTH;
  let itemsAsked = 0;
  let itemsCounted = 0;
  let checksum = 0;
  let counted = 0;
  for (let at = from; at < to;) {
    const first = positions[at]!;
    const base = cluster[first]!;
    let y = 0;
    let n = 0;
    for (; at < to; at++) {
      const position = positions[at]!;
      if (cluster[position] !== base) break;
      const start = starts[position]!;
      const end = starts[position + 1]!;
      let asked = false;
      let sum = 0;
      let values = 0;
      for (let row = start; row < end; row++) {
        if (wanted[condition[row]!] === 0) continue;
        const code = outcome[row]!;
        const score = code === SCORED ? value[row]! : worth[code]!;
        asked = true;
        table[out + OUTCOME + code]!++;
        panelsSeen[panel[row]!] = 1;
        if (Number.isNaN(score)) continue;
        sum += score;
        values++;
      }
      if (!asked) continue;
      itemsAsked++;
      checksum += Math.imul(position ^ (position << 13) ^ 0x5bd1e995, position + 0x9e3779b1) >>> 8;
      if (values === 0) continue;
      itemsCounted++;
      counted += values;
      const score = values === 1 || perObservation ? sum : rollUp(reading, worth, start, end);
      if (minimumOverBaseItem && n > 0) y = Math.min(y, score);
      else {
        y += score;
        n += perObservation ? values : 1;
      }
    }
    if (n === 0) continue;
    table[out + N]! += n;
    table[out + Y]! += y;
    table[out + CLUSTERS]!++;
    table[out + YY]! += y * y;
    table[out + YN]! += y * n;
    table[out + NN]! += n * n;
    visit?.(first, y, n);
  }
  table[out + ITEMS_ASKED]! += itemsAsked;
  table[out + ITEMS_COUNTED]! += itemsCounted;
  table[out + ITEM_CHECKSUM]! += checksum;
  table[out + COUNTED]! += counted;
}
