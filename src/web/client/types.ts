import type { graphql } from '../../operations/graphql.js';

export type Filter = ReturnType<typeof graphql.scalar<'SubsetFilter'>>;
export type Aggregation = ReturnType<typeof graphql.scalar<'Aggregation'>>;
export type Origin = ReturnType<typeof graphql.scalar<'Origin'>>;
export type Role = ReturnType<typeof graphql.scalar<'Role'>>;
export type EntityKind = ReturnType<typeof graphql.scalar<'EntityKind'>>;
