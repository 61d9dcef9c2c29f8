import { createReadStream } from 'node:fs';
import { ApolloServer } from '@apollo/server';
import {
  ApolloServerPluginCacheControlDisabled,
  ApolloServerPluginLandingPageDisabled,
  ApolloServerPluginSchemaReportingDisabled,
  ApolloServerPluginUsageReportingDisabled,
} from '@apollo/server/plugin/disabled';
import { fastifyApolloHandler } from '@as-integrations/fastify';
import type { FastifyInstance } from 'fastify';
import type { Services } from '../../services/services.js';
import type { Context } from '../common/context.js';
import { graphqlSchema } from '../schema.js';
import { graphqlErrorFormatter } from './errors.js';

const GRAPHIQL_PAGE = new URL('../../../dist/graphiql.html', import.meta.url);

export async function graphqlRoutes(app: FastifyInstance, services: Services): Promise<void> {
  const apollo = new ApolloServer<Context>({
    schema: graphqlSchema(),
    introspection: true,
    includeStacktraceInErrorResponses: false,
    stopOnTerminationSignals: false,
    // Keys travel in a header, never a cookie, so another site has nothing to ride on, and plain GET links can work.
    csrfPrevention: false,
    logger: app.log,
    formatError: graphqlErrorFormatter(app.log),
    plugins: [
      ApolloServerPluginCacheControlDisabled(),
      ApolloServerPluginLandingPageDisabled(),
      ApolloServerPluginSchemaReportingDisabled(),
      ApolloServerPluginUsageReportingDisabled(),
    ],
  });
  await apollo.start();
  app.addHook('onClose', () => apollo.stop());

  // A browser that opens the address gets GraphiQL, which holds no data and is where a key can be typed in.
  app.addHook('onRequest', (request, reply, done) => {
    const browsing =
      request.method === 'GET' && request.url === '/graphql' && request.headers.accept?.includes('text/html');
    if (browsing) reply.type('text/html; charset=utf-8').send(createReadStream(GRAPHIQL_PAGE));
    else done();
  });

  app.route({
    url: '/graphql',
    method: ['GET', 'POST'],
    config: { role: 'ANONYMOUS' },
    handler: fastifyApolloHandler(apollo, { context: async ({ viewer }) => ({ services, viewer }) }),
  });
}
