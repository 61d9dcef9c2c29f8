import { readFileSync } from 'node:fs';
import { graphqlSchema, schemaDefinition } from '../../src/api/schema.js';

test('schema/schema.graphql is current (run `npm run schema`)', () => {
  expect(readFileSync('schema/schema.graphql', 'utf8')).toBe(schemaDefinition());
});

test('every type, field and enum value is described', () => {
  const types = Object.values(graphqlSchema().getTypeMap()).filter(({ name }) => !name.startsWith('__'));
  const undescribed = types.flatMap((type) => [
    ...(type.description || ['Query', 'Mutation', 'Subscription'].includes(type.name) ? [] : [type.name]),
    ...Object.values(type.getFields?.() ?? type.getValues?.() ?? {})
      .filter(({ description }) => !description)
      .map(({ name }) => `${type.name}.${name}`),
  ]);
  expect(undescribed).toEqual([]);
});
