import type { FastifyInstance } from 'fastify';
import type { Services } from '../../services/services.js';

export function healthRoutes(app: FastifyInstance, { graph }: Services): void {
  app.get('/healthz', { config: { role: 'OPEN' } }, async () => ({ status: 'ok' }));

  app.get('/readyz', { config: { role: 'OPEN' } }, async (_request, reply) => {
    const reachable = await graph.isReachable();
    return reachable
      ? { status: 'ready' }
      : reply
          .code(503)
          .send({ status: 'unavailable', reason: 'Neo4j cannot be reached, or a backup is being restored.' });
  });
}
