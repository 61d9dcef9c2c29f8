import { randomUUID } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import type { FastifyInstance } from 'fastify';

const HEADER = 'x-request-id';
const SLOW_MS = 1000;

/** A proxy's id is kept, so that its log and ours can be joined, but only in a form that cannot hold other text. */
export function requestId({ headers }: IncomingMessage): string {
  const given = headers[HEADER];
  return typeof given === 'string' && /^[\da-f-]{16,64}$/i.test(given) ? given : randomUUID();
}

/** Names each response, and logs its route's pattern: never the address, headers or body, which hold users' text. */
export function logRequests(app: FastifyInstance): void {
  app.addHook('onRequest', (request, reply, done) => {
    reply.header(HEADER, request.id);
    done();
  });
  app.addHook('onResponse', ({ log, method, routeOptions, viewer }, { statusCode: status, elapsedTime }, done) => {
    const level = status >= 400 || elapsedTime >= SLOW_MS ? 'info' : 'debug';
    const milliseconds = Math.round(elapsedTime);
    log[level](
      { method, route: routeOptions.url, status, milliseconds, role: viewer?.role, keyId: viewer?.keyId },
      'Request answered',
    );
    done();
  });
}
