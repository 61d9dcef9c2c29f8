// A spreadsheet runs a cell that starts like a formula, unless an apostrophe comes first. A text that already has
// apostrophes there gets one more, so that taking one off always gives the text back.
const FORMULA = /^'*(?:[\t\r]|\s*[=+\-@＝＋－＠])/;

export const needsGuard = (text: string): boolean => FORMULA.test(text);

export const guarded = (text: string): string => (needsGuard(text) ? `'${text}` : text);

export const unguarded = (cell: string): string => (cell.startsWith("'") && needsGuard(cell) ? cell.slice(1) : cell);
