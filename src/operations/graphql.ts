// Typed operations for the API's clients. `npm run typecheck` derives the types from schema/schema.graphql.
import { initGraphQLTada } from 'gql.tada';
import type { introspection } from '../../schema/graphql-env.js';

export const graphql = initGraphQLTada<{
  introspection: introspection;
  scalars: { JSON: unknown };
  disableMasking: true;
}>();

export type { ResultOf, TadaDocumentNode, VariablesOf } from 'gql.tada';
