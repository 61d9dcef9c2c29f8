import type { Call } from '../domain/calls.js';
import type { ModelConfig, ModelSettings } from './config.js';

type Parameters = Call['settings'];

/** The parameters that one model has rejected, which it is not sent again. */
export class RejectedParameters {
  private readonly rejected = new Set<string>();

  /** What to send. The model's configuration overrides what the stage asked for. */
  choose(asked: ModelSettings, configured: ModelConfig, responseFormat?: Parameters): Parameters {
    const settings = { ...asked, ...configured };
    const wanted = {
      temperature: settings.temperature,
      top_p: settings.topP,
      seed: settings.seed,
      reasoning_effort: settings.reasoningEffort,
      [this.rejected.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: settings.maxTokens,
      response_format: responseFormat,
      ...configured.extra,
    };
    return Object.fromEntries(
      Object.entries(wanted).filter(([name, value]) => value != null && !this.rejected.has(name)),
    ) as Parameters;
  }

  /** Learns from a provider's complaint, and says whether the request is worth sending again. */
  learn(complaint: string, sent: Parameters): boolean {
    const named = OPTIONAL.find(([name, ...signs]) => name in sent && signs.every((sign) => sign.test(complaint)));
    if (named) this.rejected.add(named[0]);
    return Boolean(named);
  }
}

/** A plain word is not enough, since errors quote prompts, and prompts can speak of a seed or a temperature. */
const UNSUPPORTED =
  /unsupported|not (be )?(support|allow|permit|available)|unrecogni[sz]ed|unknown (name|field|param)|unexpected (field|keyword)|unavailable|deprecated|invalid param|only 1 is/i;

/** A limit on length is renamed but never dropped, since that would lift the limit on what a call can cost. */
const OPTIONAL: [name: string, ...signs: RegExp[]][] = [
  ['max_tokens', /max_completion_tokens/],
  ['temperature', /\btemperature\b/, UNSUPPORTED],
  ['top_p', /\btop_p\b/],
  ['seed', /\bseed\b/, UNSUPPORTED],
  ['reasoning_effort', /\breasoning[_.]effort\b/],
  ['response_format', /\b(response_format|json_schema)\b/],
];
