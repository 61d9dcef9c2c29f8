import type { FastifyInstance } from 'fastify';

/** With the time that runs get to stop, this fits in the 30 seconds that Kubernetes allows by default. */
const DRAIN_MS = 20_000;

/** Lets requests under way finish when the server closes, but waits neither for idle connections nor for ever. */
export function drainOnClose(app: FastifyInstance): void {
  app.addHook('preClose', async () => {
    // Node closes only the connections that are idle at the start, and keeps the others alive after their reply.
    const closeIdle = setInterval(() => app.server.closeIdleConnections(), 50).unref();
    const deadline = setTimeout(() => app.server.closeAllConnections(), DRAIN_MS).unref();
    app.server.once('close', () => [closeIdle, deadline].forEach((timer) => clearTimeout(timer)));
  });
}
