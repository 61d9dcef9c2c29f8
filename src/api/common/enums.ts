import { constantCase } from 'es-toolkit';
import { registerEnumType } from 'type-graphql';
import { ERROR_CODES } from '../../domain/errors.js';
import type { Origin } from '../../domain/entities/fields.js';

/** Declares an enum from its values and their meanings. `camelCase` values appear as `CAMEL_CASE`. */
export function enumOf<Value extends string>(
  name: string,
  description: string,
  meanings: Record<Value, string>,
): Record<string, Value> {
  const entries = Object.entries<string>(meanings);
  const values = Object.fromEntries(entries.map(([value]) => [constantCase(value), value as Value]));
  const valuesConfig = Object.fromEntries(
    entries.map(([value, meaning]) => [constantCase(value), { description: meaning }]),
  );
  registerEnumType(values, { name, description, valuesConfig });
  return values;
}

export const ErrorCodeEnum = enumOf('ErrorCode', 'Why a request was refused.', ERROR_CODES);

export const OriginEnum = enumOf<Origin>('Origin', 'Who made a link or wrote a text.', {
  PUBLISHED: 'Taken from a publication.',
  MODEL: 'Labelled or written by a language model.',
  CURATOR: 'Made by a curator of this graph.',
});
