import {
  execute,
  GraphQLError,
  OperationTypeNode,
  type DocumentNode,
  type ExecutionResult,
  type GraphQLFieldResolver,
  type GraphQLSchema,
  type OperationDefinitionNode,
} from 'graphql';
import { compileQuery, isCompiledQuery, type CompiledQuery } from 'graphql-jit';
import { LRUCache } from 'lru-cache';
import type { Context } from '../common/context.js';
import type { Limits } from '../limits.js';

export interface Operation {
  document: DocumentNode;
  operation: OperationDefinitionNode;
  queryHash: string;
  variables?: Record<string, unknown>;
  context: Context;
}

const COMPILED_QUERIES = 300;

/** Runs operations within the limits. A query is compiled once it comes a second time, and is then several times faster. */
export class Executor {
  private readonly known = new LRUCache<string, { compiled?: CompiledQuery | false }>({ max: COMPILED_QUERIES });

  constructor(
    private readonly schema: GraphQLSchema,
    private readonly limits: Limits,
  ) {}

  async run(request: Operation): Promise<ExecutionResult> {
    const { budget } = request.context;
    // Giving up on a mutation would not stop it, only hide how it ended.
    const isQuery = request.operation.operation === OperationTypeNode.QUERY;
    const result = await (isQuery ? this.inTime(request) : this.interpret(request));
    const refusal = budget.refuse(result.data);
    return refusal
      ? { data: null, errors: [new GraphQLError(refusal.message, { extensions: { code: refusal.code } })] }
      : result;
  }

  private inTime(request: Operation): Promise<ExecutionResult> {
    return new Promise((resolve, reject) => {
      const timer = setTimeout(() => (request.context.budget.timeOut(), resolve({})), this.limits.seconds * 1000);
      this.query(request)
        .then(resolve, reject)
        .finally(() => clearTimeout(timer));
    });
  }

  private async query(request: Operation): Promise<ExecutionResult> {
    const compiled = this.compiledForm(request);
    if (!compiled) return this.interpret(request);
    const { data, errors } = await compiled.query(undefined, request.context, request.variables);
    // Its variables were refused and nothing ran. The interpreter words that as the specification does.
    if (data === undefined) return this.interpret(request);
    return errors ? { data, errors: errors.map(asGraphQLError) } : { data };
  }

  private interpret({ document, operation, variables, context }: Operation) {
    return execute({
      schema: this.schema,
      document,
      operationName: operation.name?.value,
      variableValues: variables,
      contextValue: context,
      fieldResolver: plainProperty,
    });
  }

  private compiledForm({ document, operation, queryHash }: Operation): CompiledQuery | false {
    const key = `${queryHash} ${operation.name?.value}`;
    const known = this.known.get(key);
    if (!known) {
      this.known.set(key, {});
      return false;
    }
    if (known.compiled === undefined) {
      const compiled = compileQuery(this.schema, document, operation.name?.value);
      // Compiled code writes aliases as plain properties, which this one is not.
      known.compiled = isCompiledQuery(compiled) && !document.loc?.source.body.includes('__proto__') && compiled;
    }
    return known.compiled;
  }
}

/** Compiled code neither awaits nor calls a field that has no resolver. Failing here too lets any test show the fault. */
const plainProperty: GraphQLFieldResolver<Record<string, unknown>, Context> = (
  source,
  _args,
  _context,
  { parentType, fieldName },
) => {
  const value = source[fieldName];
  if (value instanceof Promise || typeof value === 'function')
    throw new Error(`${parentType.name}.${fieldName} needs a resolver`);
  return value;
};

/** The compiler's errors only look like the library's own. */
const asGraphQLError = ({ message, path, locations, originalError }: GraphQLError): GraphQLError =>
  Object.assign(new GraphQLError(message, { path, originalError }), { locations });
