import { ApolloServer, type ApolloServerOptionsWithGateway } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginInlineTraceDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import type { FastifyBaseLogger } from 'fastify';
import { execute } from 'graphql';
import type { Context } from '../common/context.js';
import { graphqlErrorFormatter, logWith } from '../http/errors.js';
import type { Limits } from '../limits.js';
import { graphqlSchema } from '../schema.js';
import { Executor } from './executor.js';
import { reuseOf, type Reuse } from './reuse.js';

export interface HttpContext extends Context {
  log: FastifyBaseLogger;
  /** Told how long a flawless answer holds. */
  onAnswer(reuse: Reuse): void;
}

/** Apollo takes an executor of our own only from a gateway. */
function gatewayTo(executor: Executor): ApolloServerOptionsWithGateway<HttpContext>['gateway'] {
  return {
    onSchemaLoadOrUpdate: (loaded) => (loaded({ apiSchema: graphqlSchema(), coreSupergraphSdl: '' }), () => {}),
    stop: async () => {},
    load: async () => ({
      async executor({ document, operation, queryHash, request, context }) {
        // With several operations and no name, there is none to run, and Apollo expects to be told why.
        if (!operation) return execute({ schema: graphqlSchema(), document, operationName: request.operationName });
        const asked = { document, operation, queryHash, variables: request.variables, context: context as HttpContext };
        const result = await executor.run(asked);
        if (result.errors) logWith(asked.context.log, result.errors);
        else asked.context.onAnswer(reuseOf(asked));
        return result;
      },
    }),
  };
}

export async function startApollo(limits: Limits, log: FastifyBaseLogger): Promise<ApolloServer<HttpContext>> {
  const apollo = new ApolloServer<HttpContext>({
    gateway: gatewayTo(new Executor(graphqlSchema(), limits)),
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // Keys travel in a header, never a cookie, so another site has nothing to ride on, and plain GET links can work.
    csrfPrevention: false,
    persistedQueries: { ttl: null },
    logger: log,
    formatError: graphqlErrorFormatter(log),
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginInlineTraceDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  return apollo;
}
