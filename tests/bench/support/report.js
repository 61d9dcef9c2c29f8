import { uniq } from 'es-toolkit';

const threeDigits = new Intl.NumberFormat('en', { maximumSignificantDigits: 3 });
const cell = (value) => (typeof value === 'number' ? threeDigits.format(value) : (value ?? ''));

/** Rows as a Markdown table, with a column for each of their fields. */
export function table(rows) {
  const columns = uniq(rows.flatMap(Object.keys)).filter((column) => column !== 'minor');
  const lines = [columns, ...rows.map((row) => columns.map((column) => cell(row[column])))];
  const widths = columns.map((_, n) => Math.max(3, ...lines.map((line) => line[n].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  return lines.map((line) => `| ${line.map((text, n) => text.padEnd(widths[n])).join(' | ')} |`).join('\n');
}
