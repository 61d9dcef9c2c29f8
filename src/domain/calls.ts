import type { z } from 'zod';

export const CALL_OUTCOMES = {
  OK: 'The model gave a whole reply.',
  BLOCKED: 'The provider said that its content policy stopped the request or the reply.',
  EMPTY: 'The model finished without any text.',
  TRUNCATED: 'The reply reached its token limit, perhaps before any text.',
  INVALID: 'The reply was not the JSON that was asked for.',
  PROVIDER_ERROR: 'The provider failed or refused the request, for a reason other than content policy.',
} as const;

export type CallOutcome = keyof typeof CALL_OUTCOMES;

/** The cause of a `PROVIDER_ERROR`. */
export type Fault = 'QUOTA' | 'RATE_LIMIT' | 'KEY' | 'UNAVAILABLE' | 'REJECTED' | 'RECITATION';

export interface Message {
  role: 'system' | 'user' | 'assistant';
  content: string;
}

/** One request to a model, with its result. Attempts that were retried count as one call. */
export interface Call {
  id: string;
  /** As it was asked for: `provider/model`. */
  model: string;
  /** The model that the provider says answered. */
  answeredBy?: string;
  /** The prompt template and its version. */
  template: string;
  /** Restricted. */
  messages: Message[];
  /** The parameters that were really sent, under the provider's names. */
  settings: Record<string, z.core.util.JSONType>;
  outcome: CallOutcome;
  fault?: Fault;
  /** Restricted. Empty where there was none; a blocked or cut-off reply keeps what did arrive. */
  text: string;
  /** Why the outcome is not `OK`, in our own words. Safe for anyone to read. */
  problem?: string;
  /** What the provider or the validator said. Restricted, since both echo prompts and replies. */
  detail?: string;
  /** As the provider spelt it. */
  finishReason?: string;
  inputTokens: number;
  outputTokens: number;
  /** The provider reported no usage, so the tokens are counted from the length of the text. */
  tokensEstimated: boolean;
  /** In US dollars. Absent where the model has no price. */
  cost?: number;
  attempts: number;
  startedAt: string;
  milliseconds: number;
}

export interface StoredCall extends Call {
  runId: string;
  stage: string;
  /** The item of the stage that it was made for. */
  itemId?: string;
}

/** A time during which calls to a provider are held back. */
export interface Wait {
  provider: string;
  reason: string;
  until: string;
}
