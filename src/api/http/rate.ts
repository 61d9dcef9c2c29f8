import type { FastifyReply, FastifyRequest } from 'fastify';
import ipaddr from 'ipaddr.js';
import { RateLimiterMemory, type RateLimiterRes } from 'rate-limiter-flexible';
import { Refusal } from '../../domain/errors.js';
import type { Limits } from '../limits.js';

/** One IPv6 customer has a whole /64. */
export function clientOf(ip: string): string {
  if (!ipaddr.isValid(ip)) return 'unknown';
  const address = ipaddr.process(ip);
  return address.kind() === 'ipv4' ? address.toString() : address.toByteArray().slice(0, 8).join('.');
}

const isLocal = ({ headers, socket }: FastifyRequest): boolean =>
  !headers['x-forwarded-for'] && /^(::1$|(::ffff:)?127\.)/.test(socket.remoteAddress ?? '');

/** Counts a request against its key or, with no valid one, against its address. Gives nothing for one that is exempt. */
export function rateLimiter(
  limits: Limits,
): (request: FastifyRequest, reply: FastifyReply) => Promise<unknown> | undefined {
  const perAddress = new RateLimiterMemory({ points: limits.requestsPerMinutePerAddress, duration: 60 });
  const perKey = new RateLimiterMemory({ points: limits.requestsPerMinutePerKey, duration: 60 });

  return (request, reply) => {
    if (limits.exemptLoopback && isLocal(request)) return undefined;
    const { role, keyId = 'admin' } = request.viewer;
    const [limiter, who, what] =
      role === 'ANONYMOUS' ? [perAddress, clientOf(request.ip), 'address'] : [perKey, keyId, 'key'];
    return limiter.consume(who).catch(({ msBeforeNext }: RateLimiterRes) => {
      const seconds = Math.ceil(msBeforeNext / 1000);
      reply.header('retry-after', seconds);
      throw new Refusal(
        'RATE_LIMITED',
        `This ${what} may make ${limiter.points} requests a minute. Try again in ${seconds} s.`,
      );
    });
  };
}
