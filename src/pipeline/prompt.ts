import type { Message } from '../domain/calls.js';
import { DATA_RULE } from '../llm/data.js';
import type { ModelRequest } from '../llm/gateway.js';

/** A stage's instructions, under a name whose version changes whenever they do. */
export interface Template {
  name: string;
  instructions: string;
  maxTokens: number;
}

/** So that a document never has the last word. */
const CLOSING =
  'That is all the material. Do not repeat it: reply now with the JSON object that your instructions describe.';

/** Instructions go in the system message, and whatever came from a document or the graph in the user's, fenced. */
export function requestOf(
  model: string,
  template: Template,
  ...material: (string | false | undefined)[]
): ModelRequest {
  const messages: Message[] = [
    { role: 'system', content: `${template.instructions}\n\n${DATA_RULE}` },
    { role: 'user', content: [...material, CLOSING].filter(Boolean).join('\n\n') },
  ];
  return { model, template: template.name, messages, settings: { temperature: 0, maxTokens: template.maxTokens } };
}

/** Puts a text on one line of at most this many characters. */
export function brief(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > length ? `${line.slice(0, length - 1).replace(/\p{Cs}$/u, '')}…` : line;
}
