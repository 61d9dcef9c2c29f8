import { stringify } from 'csv-stringify/sync';
import { guarded } from '../formula-guard.js';

export type Cell = string | number | boolean | string[] | number[] | null | undefined;

/** How a kind of row is written. A file is its header, then any number of runs of rows. */
export interface Writer<Row> {
  extension: 'csv' | 'jsonl';
  header: string;
  write(rows: Row[]): string;
}

export type Columns<Row> = Record<string, (row: Row) => Cell>;

const cellText = (cell: Cell): string | number =>
  typeof cell === 'number' ? cell : guarded(Array.isArray(cell) ? cell.join('; ') : String(cell ?? ''));

const csvLines = (rows: Cell[][]): string =>
  stringify(
    rows.map((row) => row.map(cellText)),
    { record_delimiter: 'windows', quoted_match: /[\r\n]/ },
  );

/** Excel needs a byte-order mark to read UTF-8, and many programs trip on one, so only tables for people have it. */
export function csvWriter<Row>(columns: Columns<Row>, { forPeople = false } = {}): Writer<Row> {
  const readers = Object.values(columns);
  return {
    extension: 'csv',
    header: (forPeople ? '\uFEFF' : '') + csvLines([Object.keys(columns)]),
    write: (rows) => csvLines(rows.map((row) => readers.map((read) => read(row)))),
  };
}

export const jsonLinesWriter = <Row>(objectOf: (row: Row) => object): Writer<Row> => ({
  extension: 'jsonl',
  header: '',
  write: (rows) => rows.map((row) => `${JSON.stringify(objectOf(row))}\n`).join(''),
});
