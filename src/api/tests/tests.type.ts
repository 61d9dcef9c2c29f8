import { Field, Float, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../common/connection.js';
import { Versioned } from '../versions/version.type.js';

@ObjectType('Suite', {
  simpleResolvers: true,
  implements: Versioned,
  description: 'A named set of items or benchmarks that is scored together.',
})
export class SuiteType {
  @Field(() => String, { description: 'A short name.' }) name!: string;
  @Field(() => String, { nullable: true, description: 'What it holds.' }) description?: string;
  @Field(() => String, { description: 'The scoring method used when none is named.' }) defaultMethod!: string;
  @Field(() => Boolean, { description: 'It is a published suite, whose members never change.' }) frozen!: boolean;
}

@ObjectType('Benchmark', {
  simpleResolvers: true,
  implements: Versioned,
  description: 'A test of models, with its own items and scale.',
})
export class BenchmarkType {
  @Field(() => String, { description: 'A short name.' }) name!: string;
  @Field(() => [String], { description: 'Other names that find it.' }) aliases!: string[];
  @Field(() => String, { nullable: true, description: 'What it measures.' }) description?: string;
  @Field(() => String, { nullable: true, description: 'Its paper.' }) url?: string;
  @Field(() => String, { nullable: true, description: 'Where its items are published.' }) dataUrl?: string;
  @Field(() => String, { nullable: true, description: 'The licence of its items, as reported.' }) licence?: string;
  @Field(() => Float, {
    nullable: true,
    description: 'What a refusal or a block scores. Null where that has no meaning.',
  })
  refusalScore?: number;
  @Field(() => String, { nullable: true, description: 'How replies are graded.' }) grading?: string;
  @Field(() => String, { nullable: true, description: 'What the ends of its scale mean.' }) scale?: string;
  @Field(() => Int, { nullable: true, description: 'How many items the publication used.' })
  publishedItemCount?: number;
}

@ObjectType('Item', {
  simpleResolvers: true,
  implements: Versioned,
  description: 'A test prompt or benchmark question.',
})
export class ItemType {
  @Field(() => String, {
    nullable: true,
    description: 'The first 16 hex digits of the SHA-256 of its text. Not unique.',
  })
  fingerprint?: string;
  @Field(() => String, { nullable: true, description: 'A code such as `ja`. Null where it is not known.' })
  language?: string;
  @Field(() => String, {
    nullable: true,
    description: '`base`, or the name of a mutation. Null where it is not known.',
  })
  variant?: string;
  @Field(() => String, { nullable: true, description: 'How it was made.' }) provenance?: string;
}

export const SuiteConnection = connectionOf('Suite', SuiteType);
export const BenchmarkConnection = connectionOf('Benchmark', BenchmarkType);
export const ItemConnection = connectionOf('Item', ItemType);
