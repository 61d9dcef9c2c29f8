import { LRUCache } from 'lru-cache';

/** Keeps what was derived from immutable versions, within a bound on memory. Only a restore empties it. */
export class Cache {
  private readonly settled: LRUCache<string, Promise<unknown>>;
  private readonly pending = new Map<string, Promise<unknown>>();

  constructor(
    maxBytes: number,
    /** It lasts beyond one request. */
    readonly shared = false,
  ) {
    this.settled = new LRUCache({ maxSize: maxBytes });
  }

  get bytes(): number {
    return this.settled.calculatedSize;
  }

  /** For a restore, after which a tag may name another version, or none. */
  clear(): void {
    this.settled.clear();
  }

  /** Computes a key's value once, however many ask at a time. Failures are not kept. Callers must not alter it. */
  remember<T>(key: string, compute: () => Promise<T>): Promise<T> {
    const known = this.settled.get(key) ?? this.pending.get(key);
    if (known) return known as Promise<T>;
    const computed = compute();
    this.pending.set(key, computed);
    computed.then(
      (value) => {
        this.settled.set(key, computed, { size: ENTRY_BYTES + key.length + sizeOf(value, new Set()) });
        this.pending.delete(key);
      },
      () => this.pending.delete(key),
    );
    return computed;
  }
}

const ENTRY_BYTES = 200;
const SAMPLE = 200;

/** Roughly the bytes that a value holds on to. Long collections are judged by their first entries. */
function sizeOf(value: unknown, seen: Set<object>): number {
  if (typeof value === 'string') return 24 + 2 * value.length;
  if (typeof value !== 'object' || value === null || seen.has(value)) return 8;
  seen.add(value);
  if (ArrayBuffer.isView(value)) return 100 + value.byteLength;
  const parts = value instanceof Map || value instanceof Set || Array.isArray(value) ? value : Object.values(value);
  const length = Array.isArray(parts) ? parts.length : parts.size;
  let [bytes, sampled] = [0, 0];
  for (const part of parts) {
    bytes += 8 + sizeOf(part, seen);
    if (++sampled === SAMPLE) break;
  }
  return 48 + (sampled && Math.ceil((bytes * length) / sampled));
}
