import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Reuse } from '../execution/reuse.js';

const COMPRESS_FROM_BYTES = 2048;
/** Not for ever: a restore can give a number or a tag to another version, and nothing can recall what browsers keep. */
const PINNED_SECONDS = 7 * 24 * 3600;

const compress = promisify(gzip);

/** A GraphQL response as bytes, which can be sent any number of times. */
export class Answer {
  readonly body: Buffer;
  private etag?: string;
  private compressed?: Promise<Buffer>;

  constructor(
    text: string,
    private readonly contentType: string,
    private readonly reuse: Reuse,
  ) {
    // Not from Node's shared pool, of which a small cached answer would hold on to a whole slab.
    this.body = Buffer.allocUnsafeSlow(Buffer.byteLength(text));
    this.body.write(text);
  }

  /** Sets the reply's headers and gives its body. */
  sendTo(request: FastifyRequest, reply: FastifyReply): Buffer | string | Promise<Buffer> {
    reply.header('content-type', this.contentType);
    reply.header('vary', 'authorization, accept, accept-encoding');
    if (request.method === 'POST' || this.reuse === 'NEVER') reply.header('cache-control', 'no-store');
    else {
      const audience = request.viewer.role === 'ANONYMOUS' ? 'public' : 'private';
      reply.header(
        'cache-control',
        this.reuse === 'PINNED' ? `${audience}, max-age=${PINNED_SECONDS}, immutable` : `${audience}, no-cache`,
      );
      reply.header(
        'etag',
        (this.etag ??= `W/"${createHash('sha256').update(this.body).digest('base64url').slice(0, 22)}"`),
      );
      if (request.headers['if-none-match']?.includes(this.etag)) {
        reply.code(304);
        return '';
      }
    }
    if (
      this.body.length < COMPRESS_FROM_BYTES ||
      !/\bgzip\b(?!\s*;\s*q=0(\.0*)?\s*(,|$))/.test(String(request.headers['accept-encoding']))
    )
      return this.body;
    reply.header('content-encoding', 'gzip');
    return (this.compressed ??= compress(this.body, { level: 3 }));
  }
}
