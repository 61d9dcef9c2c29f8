import type { IncomingHttpHeaders } from 'node:http';
import { got, RequestError } from 'got';
import type { Network } from '../settings.js';
import { guardAddress } from './address-guard.js';
import { FetchFailure } from './failure.js';

export interface Reply {
  url: URL;
  status: number;
  headers: IncomingHttpHeaders;
  bytes: Buffer;
}

/** One exchange with one address, under the address guard and the limits of size and time. */
export async function send(
  url: URL,
  { headers, body }: { headers: Record<string, string | undefined>; body?: string },
  network: Network,
  signal?: AbortSignal,
): Promise<Reply> {
  signal?.throwIfAborted();
  const stream = got.stream(url, {
    method: body ? 'POST' : 'GET',
    body,
    headers: { 'user-agent': network.userAgent, ...headers },
    dnsLookup: guardAddress(url, network.allowHosts),
    // A pooled socket would skip the lookup, and with it the guard.
    agent: { http: false, https: false },
    followRedirect: false,
    throwHttpErrors: false,
    timeout: { request: network.timeoutMs },
    signal,
  });
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    // Counted after decompression, so a small body cannot unpack into a huge one.
    for await (const chunk of stream as AsyncIterable<Buffer>) {
      if ((size += chunk.length) > network.maxBytes) {
        throw new FetchFailure(
          'REFUSED',
          `The document is larger than ${network.maxBytes.toLocaleString('en')} bytes.`,
          'LIMIT_EXCEEDED',
        );
      }
      chunks.push(chunk);
    }
  } catch (error) {
    signal?.throwIfAborted();
    if (!(error instanceof RequestError)) throw error;
    if (error.cause instanceof FetchFailure) throw error.cause;
    // The library's own message may repeat the URL, keys and all.
    throw new FetchFailure('FAILED', `${url.host} could not be reached (${error.code}).`);
  } finally {
    // Until it is destroyed, a finished stream still listens to the signal, and would throw when that fires.
    stream.destroy();
  }
  return { url, status: stream.response!.statusCode, headers: stream.response!.headers, bytes: Buffer.concat(chunks) };
}
