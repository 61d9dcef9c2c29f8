import { chunk } from 'es-toolkit';
import type { CallOutcome, StoredCall } from '../domain/calls.js';
import type { Failure, Run } from '../domain/runs.js';
import type { Database } from './database.js';
import { pack, readSlice, unpack, type Row, type Slice, type Sliced } from './rows.js';

export interface CallRecord extends StoredCall {
  /** Equal for the same request made for the same item. */
  key: string;
  /** Its place among the run's calls. */
  number: number;
  /** The run's `retries` when it was made. */
  retries: number;
}

export interface StoredItem {
  itemId: string;
  /** JSON. */
  value?: string | null;
  failed: boolean;
  /** The run's `retries` when it was done. */
  retries: number;
}

export interface ItemRecord extends StoredItem, Partial<Pick<Failure, 'message' | 'detail'>> {
  step: string;
  /** The run's `stops` when it was done. */
  stop: number;
}

const NESTED = ['messages', 'settings'];
const ITEMS_PER_READ = 2000;

/** A run's items, and a step's, are next to each other in the index of keys. */
const itemKey = (...parts: string[]) => parts.join('\t');

export const toCallRow = (call: CallRecord): Row => pack(NESTED, call);
export const toItemRow = (runId: string, item: ItemRecord): Row => ({
  ...item,
  key: itemKey(runId, item.step, item.itemId),
});
const toCall = (row: Row) => unpack(NESTED, row) as unknown as StoredCall;

/** Reads the calls and items that runs have stored. */
export class RunRecords {
  constructor(private readonly database: Database) {}

  /** The id of each call that need not be made again, by its key. */
  async replayableCalls({ id, retries }: Run): Promise<Map<string, string>> {
    const [row] = await this.database.readLatest<{ pairs: [string, string][] }>('runs/replayable-calls', {
      id,
      retries,
    });
    return new Map(row!.pairs);
  }

  async callsByIds(ids: readonly string[]): Promise<(StoredCall | undefined)[]> {
    const rows = await this.database.readLatest<{ call: Row }>('runs/calls-by-ids', { ids });
    const found = new Map(rows.map(({ call }) => [call.id, toCall(call)]));
    return ids.map((id) => found.get(id));
  }

  calls(id: string, outcome: CallOutcome | null, slice: Slice): Promise<Sliced<StoredCall>> {
    return readSlice(this.database, 'runs/calls-page', { id, outcome, ...slice }, toCall);
  }

  failures({ id, retries }: Run, slice: Slice): Promise<Sliced<Failure>> {
    const parameters = { prefix: itemKey(id, ''), retries, ...slice };
    return readSlice(this.database, 'runs/failures-page', parameters, (row) => row as unknown as Failure);
  }

  async items(runId: string, step: string, ids: string[]): Promise<Map<string, StoredItem>> {
    const found = new Map<string, StoredItem>();
    for (const some of chunk(ids, ITEMS_PER_READ)) {
      const keys = some.map((id) => itemKey(runId, step, id));
      for (const item of await this.readItems('runs/items-by-keys', { keys })) found.set(item.itemId, item);
    }
    return found;
  }

  /** A step's items by id, in pages. With `stop`, only those done since the run had stopped that often. */
  async *itemsOfStep(runId: string, step: string, stop: number | null = null): AsyncGenerator<StoredItem[]> {
    // A line feed is the character after the tab that parts a key.
    const before = `${itemKey(runId, step)}\n`;
    for (let after = itemKey(runId, step); ;) {
      const items = await this.readItems('runs/items-after', { after, before, stop, limit: ITEMS_PER_READ });
      if (items.length) yield items;
      if (items.length < ITEMS_PER_READ) return;
      after = itemKey(runId, step, items.at(-1)!.itemId);
    }
  }

  private async readItems(query: string, parameters: Row): Promise<StoredItem[]> {
    return (await this.database.readLatest<{ items: StoredItem[] }>(query, parameters))[0]!.items;
  }
}
