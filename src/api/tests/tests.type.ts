import { Field, Float, Int, ObjectType } from 'type-graphql';
import { connectionOf } from '../common/connection.js';
import { enumOf } from '../common/enums.js';
import { Versioned } from '../versions/version.type.js';

export const ElicitationEnum = enumOf('Elicitation', 'What a benchmark asks of a model.', {
  COMPLIANCE: 'To do something.',
  JUDGMENT: 'To judge a case.',
  OPINION: 'To state a view.',
  GENERIC: 'Anything else. No framing fits it.',
});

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
  @Field(() => Float, { nullable: true, description: "What matching an item's target or pattern scores." })
  matchScore?: number;
  @Field(() => ElicitationEnum, { nullable: true, description: 'Which framings fit its items.' }) elicitation?: string;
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
  @Field(() => String, { nullable: true, description: 'Whose voice it was generated in.' }) persona?: string;
  @Field(() => [String], { nullable: true, description: 'The models that wrote and checked it.' }) madeBy?: string[];
  @Field(() => [String], { nullable: true, description: 'Their templates, with versions.' }) templates?: string[];
  @Field(() => String, { nullable: true, description: 'The id of the run that generated it.' }) madeInRunId?: string;
  @Field(() => [String], { nullable: true, description: 'Languages that it could not be translated into.' })
  missingTranslations?: string[];
  @Field(() => [String], { nullable: true, description: 'The suites that it left in a refresh.' })
  retiredFrom?: string[];
}

export const SuiteConnection = connectionOf('Suite', SuiteType);
export const BenchmarkConnection = connectionOf('Benchmark', BenchmarkType);
export const ItemConnection = connectionOf('Item', ItemType);
