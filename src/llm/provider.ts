import { setTimeout as sleep } from 'node:timers/promises';
import pLimit, { type LimitFunction } from 'p-limit';
import type { Wait } from '../domain/calls.js';
import type { ProviderConfig } from './config.js';
import { connect, type ChatBody, type Post } from './endpoint.js';
import { rateLimit, type CounterFactory, type TakeTurn } from './rate.js';
import { failure, readResponse, type HttpResponse, type Reading } from './response.js';

export interface SendOptions {
  /** Once aborted, no request starts and no wait goes on; the call rejects with the signal's reason. */
  hold?: AbortSignal;
  /** Once aborted, a request under way is dropped too. */
  abort?: AbortSignal;
  onWait?: (wait: Wait) => void;
}

/** A provider that asks for a longer wait than this has in effect run out of quota. */
const MAX_WAIT_MS = 15 * 60_000;

/** One endpoint, with its key, its limits and its retries. */
export class Provider {
  /** Admits as many calls at once as the provider takes. */
  readonly admit: LimitFunction;
  private readonly takeTurn?: TakeTurn;
  private post?: Promise<Post>;
  /** After a 429, every call waits, not only the one that met it. */
  private calmUntil = 0;
  // A private field of the language, so that no logger or inspector can print it.
  readonly #apiKey: string | undefined;

  constructor(
    readonly name: string,
    readonly config: ProviderConfig,
    apiKey: string | undefined,
    makeCounter: CounterFactory,
  ) {
    this.#apiKey = apiKey;
    this.admit = pLimit(config.concurrency);
    if (config.requestsPerMinute) this.takeTurn = rateLimit(name, config.requestsPerMinute, makeCounter);
  }

  get lacksKey(): boolean {
    return Boolean(this.config.apiKeyEnv) && !this.#apiKey;
  }

  /** Sends a request until it gets a lasting answer or has used its retries. */
  async request(body: ChatBody, options: SendOptions): Promise<{ reading: Reading; attempts: number }> {
    for (let attempts = 1; ; attempts++) {
      await this.awaitTurn(options);
      const { reading, headers } = await this.attempt(body, options.abort);
      const passing = reading.fault === 'RATE_LIMIT' || reading.fault === 'UNAVAILABLE';
      if (!passing || attempts > this.config.retries || headers?.get('x-should-retry') === 'false')
        return { reading, attempts };

      const delay = askedDelay(headers) ?? backOff(reading, attempts);
      if (delay > MAX_WAIT_MS) {
        const cause = `the provider asks for a wait of ${Math.round(delay / 60_000)} minutes`;
        return { reading: failure('QUOTA', cause, reading.detail), attempts };
      }
      if (reading.fault === 'RATE_LIMIT') this.calmUntil = Math.max(this.calmUntil, Date.now() + delay);
      await this.wait(delay, `${reading.problem} Retry ${attempts} of ${this.config.retries}.`, options);
    }
  }

  private async awaitTurn(options: SendOptions): Promise<void> {
    for (;;) {
      options.hold?.throwIfAborted();
      const calm = this.calmUntil - Date.now();
      const held = calm > 0 ? { delay: calm, reason: 'The rate limit was reached.' } : await this.takeTurn?.();
      if (!held) return;
      await this.wait(held.delay, held.reason, options);
    }
  }

  private async wait(milliseconds: number, reason: string, { hold, onWait }: SendOptions): Promise<void> {
    onWait?.({ provider: this.name, reason, until: new Date(Date.now() + milliseconds).toISOString() });
    await sleep(milliseconds, undefined, { signal: hold }).catch(() => hold?.throwIfAborted());
  }

  private async attempt(body: ChatBody, abort?: AbortSignal): Promise<{ reading: Reading; headers?: Headers }> {
    const post = await (this.post ??= connect(this.config, this.#apiKey));
    abort?.throwIfAborted();
    // The package never removes its listener from a signal, and its own timeout ends when the headers arrive.
    const own = new AbortController();
    const drop = () => own.abort();
    const timer = setTimeout(drop, this.config.timeoutSeconds * 1000);
    abort?.addEventListener('abort', drop);
    let response: HttpResponse;
    try {
      response = await post(body, own.signal);
    } catch (error) {
      abort?.throwIfAborted();
      const cause = own.signal.aborted ? `no answer in ${this.config.timeoutSeconds} s` : networkCause(error);
      return { reading: failure('UNAVAILABLE', cause) };
    } finally {
      clearTimeout(timer);
      abort?.removeEventListener('abort', drop);
    }
    return { reading: readResponse(this.withoutKey(response), this.config.blockCodes), headers: response.headers };
  }

  /** Providers quote a key that they refuse. Local servers take stand-ins such as "none", which are no secret. */
  private withoutKey(response: HttpResponse): HttpResponse {
    const key = this.#apiKey;
    if (!key || key.length < 12) return response;
    const text = JSON.stringify(response.body ?? null);
    return text.includes(key) ? { ...response, body: JSON.parse(text.replaceAll(key, '[key]')) } : response;
  }
}

/** Rate limits are mostly by the minute, so their waits add up to one within the default retries. */
const backOff = ({ fault }: Reading, attempts: number) =>
  Math.min(30_000, (fault === 'RATE_LIMIT' ? 2000 : 500) * 2 ** (attempts - 1)) * (1 + Math.random() / 4);

function askedDelay(headers: Headers | undefined): number | undefined {
  const after = headers?.get('retry-after') ?? '';
  return [
    parseFloat(headers?.get('retry-after-ms') ?? ''),
    after ? Number(after) * 1000 : NaN,
    Date.parse(after) - Date.now(),
  ].find((delay) => delay >= 0);
}

/** The system's error code alone: its message would name the endpoint, or quote a malformed key. */
function networkCause(error: unknown): string {
  for (let cause = error; cause && typeof cause === 'object'; cause = (cause as Error).cause)
    if ('code' in cause && typeof cause.code === 'string') return `no connection: ${cause.code}`;
  return 'no readable answer';
}
