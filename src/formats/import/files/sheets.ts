import { pipeline, Readable } from 'node:stream';
import { CsvError, parse } from 'csv-parse';
import { parse as parseAll } from 'csv-parse/sync';
import { attempt } from 'es-toolkit';
import { Refusal } from '../../../domain/errors.js';
import type { InputFile } from '../format.js';
import { LIMITS, tooLarge } from '../limits.js';
import { textOf } from './text.js';

/** A grid of text, whatever it was saved as. Empty rows are kept, so that rows are numbered as a spreadsheet shows. */
export interface Sheet {
  name: string;
  /** Its first rows, among which is the header. */
  top: string[][];
  rows(header: string[]): Iterable<string[]> | AsyncIterable<string[]>;
}

export const TOP_ROWS = 30;
const SEPARATORS = [',', ';', '\t', '|'];
const LENIENT = { relax_column_count: true, relax_quotes: true, record_delimiter: ['\r\n', '\n', '\r'] };

/** The file as each separator would split it. The right one is that which gives a known header. */
export const delimitedSheets = (file: InputFile, sample: string): Sheet[] =>
  SEPARATORS.map((delimiter) => ({
    name: file.name,
    top: parseAll(sample, { ...LENIENT, delimiter, to: TOP_ROWS, skip_records_with_error: true }),
    // A space after each separator of the header is a habit of typing, and no part of any value.
    rows: (header) =>
      delimitedRows(
        file,
        delimiter,
        header.slice(1).every((name) => name.startsWith(' ')),
      ),
  }));

async function* delimitedRows(file: InputFile, delimiter: string, ltrim: boolean): AsyncGenerator<string[]> {
  const parser = parse({ ...LENIENT, delimiter, ltrim, max_record_size: LIMITS.rowBytes });
  try {
    yield* pipeline(Readable.from(textOf(file)), parser, () => {});
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    // The parser's own message quotes the file.
    const row = `Row ${parser.info.records + 1}`;
    if (error.code === 'CSV_MAX_RECORD_SIZE') throw tooLarge(row, LIMITS.rowBytes, 'Is a closing quote missing?');
    throw new Refusal('INVALID_INPUT', `${row} opens a quote that is never closed.`);
  }
}

export function cellText(cell: unknown): string {
  if (typeof cell !== 'object' || !cell) return String(cell ?? '');
  const [tooDeep, json] = attempt(() => JSON.stringify(cell));
  if (tooDeep) throw new Refusal('LIMIT_EXCEEDED', 'A value is nested thousands of levels deep.');
  return json!;
}

/** A file's lines, each within the limit on a row. */
export async function* linesOf(file: Pick<InputFile, 'path'>, limit = LIMITS.rowBytes): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of textOf(file)) {
    const lines = chunk.split('\n');
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
    if (rest.length > limit) throw tooLarge('A line', limit);
  }
  yield rest;
}
