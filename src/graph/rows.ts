// Runs, calls and proposals are plain nodes. A property cannot be a map, so their nested fields are stored as JSON.
import type { Database } from './database.js';
import type { Parameters } from './queries.js';

export type Row = Record<string, unknown>;

export interface Slice {
  offset: number;
  limit: number;
}

export interface Sliced<T> {
  total: number;
  rows: T[];
}

const converting = (convert: (value: string) => unknown) => (fields: readonly string[], source: object) => {
  const row: Row = { ...source };
  for (const field of fields) if (row[field] !== undefined) row[field] = convert(row[field] as string);
  return row;
};

export const pack = converting(JSON.stringify);
export const unpack = converting(JSON.parse);

/** Runs a query that gives `total` and `rows`. */
export async function readSlice<T>(
  database: Database,
  query: string,
  parameters: Parameters,
  parse: (row: Row) => T,
): Promise<Sliced<T>> {
  const [found] = await database.readLatest<Sliced<Row>>(query, parameters);
  return { total: found!.total, rows: found!.rows.map(parse) };
}
