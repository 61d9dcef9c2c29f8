import { Refusal } from '../../../domain/errors.js';
import type { InputFile } from '../format.js';
import { LIMITS, tooLarge } from '../limits.js';
import { textOf } from './text.js';

/** Python writes NaN and Infinity bare. Strings are matched too, so that nothing inside one is touched. */
const STRING_OR_NOT_A_NUMBER = /"[^"\\]*(?:\\.[^"\\]*)*"?|NaN|-?Infinity/g;

/** Parses JSON, reading NaN and Infinity as null. */
export function parseJson(text: string): unknown {
  const strict = /NaN|Infinity/.test(text)
    ? text.replace(STRING_OR_NOT_A_NUMBER, (token) => (token.startsWith('"') ? token : 'null'))
    : text;
  try {
    return JSON.parse(strict);
  } catch (error) {
    // The parser's own message quotes the file, which may hold restricted text.
    const position = Number(/at position (\d+)( \(line \d+ column \d+\))?$/.exec(String(error))?.[1] ?? NaN);
    const cutShort = position >= strict.trimEnd().length || /^SyntaxError: Unexpected end/.test(String(error));
    const line =
      position >= 0 && strict.includes('\n') ? ` at line ${strict.slice(0, position).split('\n').length}` : '';
    throw new Refusal('INVALID_INPUT', cutShort ? 'The JSON is cut short.' : `This is not valid JSON${line}.`);
  }
}

export async function readJson(file: InputFile): Promise<unknown> {
  if (file.size > LIMITS.documentBytes) {
    throw tooLarge('This JSON file', LIMITS.documentBytes, 'An .eval log, a CSV or JSON Lines may be larger.');
  }
  let text = '';
  for await (const chunk of textOf(file)) text += chunk;
  return parseJson(text);
}

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
