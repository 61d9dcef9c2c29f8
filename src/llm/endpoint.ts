import type { Message } from '../domain/calls.js';
import type { ProviderConfig } from './config.js';
import type { HttpResponse } from './response.js';

export interface ChatBody {
  model: string;
  messages: Message[];
}

/** Sends one request. Any HTTP status is an answer; it throws only where none came. */
export type Post = (body: ChatBody, signal: AbortSignal) => Promise<HttpResponse>;

/** Loads the `openai` package, which is slow to import, and points it at one provider. */
export async function connect({ baseUrl, timeoutSeconds }: ProviderConfig, apiKey: string | undefined): Promise<Post> {
  const { OpenAI, APIError } = await import('openai');

  class Client extends OpenAI {
    /** Keeps the whole body. The package keeps only its `error` field, which many compatible servers do not use. */
    protected override makeStatusError(status: number, body: object, text: string | undefined, headers: Headers) {
      return new APIError(status, body ?? text, undefined, headers);
    }
  }

  const forOpenAi = new URL(baseUrl).hostname === 'api.openai.com';
  const client = new Client({
    baseURL: baseUrl,
    // The package insists on a key, and would otherwise send OpenAI's to every provider.
    apiKey: apiKey ?? 'none',
    ...(apiKey ? {} : { defaultHeaders: { Authorization: null } }),
    ...(forOpenAi ? {} : { organization: null, project: null }),
    timeout: timeoutSeconds * 1000,
    // Its retries cannot tell a spent quota from a rate limit, and its log holds prompts.
    maxRetries: 0,
    logLevel: 'off',
  });

  return async (body, signal) => {
    try {
      return { status: 200, body: await client.chat.completions.create(body, { signal }) };
    } catch (error) {
      if (!(error instanceof APIError) || !error.status) throw error;
      return { status: error.status, body: error.error, headers: error.headers };
    }
  };
}
