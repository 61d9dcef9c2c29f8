import { createHash } from 'node:crypto';

/** Draws at random, the same way for the same seed. */
export function drawing(seed) {
  let drawn = 0;
  const share = () => createHash('sha1').update(`${seed} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  const one = (list) => list[Math.floor(share() * list.length)];
  /** Distinct members of the list, in random order. */
  function some(list, count = list.length) {
    const left = [...list];
    return Array.from({ length: Math.min(count, list.length) }, () => left.splice(share() * left.length, 1)[0]);
  }
  return { share, one, some };
}
