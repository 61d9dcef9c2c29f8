import { writeFileSync } from 'node:fs';
import { schemaDefinition } from '../dist/api/schema.js';

writeFileSync('schema/schema.graphql', schemaDefinition());
