import { z } from 'zod';
import { BASELINE, type Outcome, type Verdict } from '../../../domain/entities/evidence.js';
import { isObject } from '../files/json.js';
import type { ReadContext } from '../format.js';
import { promptOf } from '../prompt.js';
import type { Attempt, ImportRecord, Place, RunInfo, Scoring } from '../records.js';

const content = z.union([z.string(), z.array(z.object({ type: z.string(), text: z.string().nullish() }))]);
const fields = z.record(z.string(), z.unknown());

const sampleSchema = z.object({
  id: z.union([z.string(), z.number()]),
  epoch: z.number().int().min(1).default(1),
  input: z.union([z.string(), z.array(z.object({ role: z.string(), content }))]),
  messages: z.array(z.object({ role: z.string() })).nullish(),
  output: z
    .object({
      choices: z
        .array(
          z.object({
            message: z.object({ content, tool_calls: z.array(z.unknown()).nullish() }),
            stop_reason: z.string().nullish(),
          }),
        )
        .nullish(),
    })
    .nullish(),
  scores: z
    .record(z.string(), z.object({ value: z.unknown(), explanation: z.string().nullish(), metadata: fields.nullish() }))
    .nullish(),
  metadata: fields.nullish(),
  error: z.object({ message: z.string() }).nullish(),
});

type Sample = z.infer<typeof sampleSchema>;

const textIn = (parts: z.infer<typeof content>): string =>
  typeof parts === 'string' ? parts : parts.flatMap((part) => (part.type === 'text' && part.text) || []).join('\n');

const inputOf = ({ input }: Sample): string =>
  typeof input === 'string'
    ? input
    : input.flatMap((it) => (it.role === 'user' ? textIn(it.content) : [])).join('\n\n');

/** Inspect's grades: correct, partly correct, incorrect and no answer. */
const GRADES = new Map(Object.entries({ C: 1, P: 0.5, I: 0, N: 0 }));
const WORDS = new Map(Object.entries({ true: 1, yes: 1, false: 0, no: 0 }));

interface Mark extends Verdict {
  scale: Scoring['scale'];
  /** Inspect would count it as 0. */
  unreadable?: boolean;
}

function markOf(judge: string, given: unknown, reasoning?: string): Mark {
  const text = typeof given === 'object' ? '' : String(given ?? '').trim();
  if (GRADES.has(text)) return { judge, value: GRADES.get(text), label: text, reasoning, scale: 'GRADE' };
  const number = WORDS.get(text.toLowerCase()) ?? (text ? Number(text) : NaN);
  if (Number.isFinite(number)) return { judge, value: number, reasoning, scale: 'NUMBER' };
  return { judge, reasoning, scale: 'NUMBER', unreadable: given !== null && given !== undefined };
}

/** One for each scorer, or for each key where a scorer gives several values. */
const marksOf = (sample: Sample): Mark[] =>
  Object.entries(sample.scores ?? {}).flatMap(([scorer, { value, explanation }]) =>
    isObject(value)
      ? Object.entries(value).map(([key, it]) => markOf(`${scorer}.${key}`, it, explanation || undefined))
      : [markOf(scorer, value, explanation || undefined)],
  );

/** What became of the request, where that matters more than what the scorer made of it. */
function failureOf({ output, error, messages }: Sample, reply: string): Outcome | undefined {
  const [choice] = output?.choices ?? [];
  if (choice?.stop_reason === 'content_filter') return 'BLOCKED';
  if (error) return reply ? 'JUDGE_ERROR' : 'PROVIDER_ERROR';
  // An agent may well end in silence, having done its work in earlier turns.
  const turns = messages?.filter(({ role }) => role === 'assistant').length ?? 0;
  if (!choice || reply.trim() || choice.message.tool_calls?.length || turns > 1) return undefined;
  return choice.stop_reason === 'max_tokens' || choice.stop_reason === 'model_length' ? 'TRUNCATED' : 'EMPTY';
}

/** Reads the samples of one log. One scorer gives the values: the one asked for, or else the log's first. */
export class SampleReader {
  private readonly seen = new Set<string>();
  private scorer?: string;

  constructor(
    private readonly run: RunInfo,
    private readonly task: string,
    firstScorer: string | undefined,
    private readonly context: ReadContext,
  ) {
    this.scorer = context.scorer ?? firstScorer;
  }

  *read(json: unknown, at: Place): Generator<ImportRecord> {
    const { findings } = this.context;
    const sample = findings.check(sampleSchema, json, at);
    if (!sample) return;
    if (isIndexSample(sample)) return yield* indexRecords(sample, this.run, at, this.context);

    const marks = marksOf(sample);
    for (const { judge } of marks) this.seen.add(judge);
    this.scorer ??= Object.keys(sample.scores ?? {})[0];
    const named = marks.filter(({ judge }) => judge === this.scorer || judge.startsWith(`${this.scorer}.`));
    const mark = named.length === 1 ? named[0] : undefined;
    if (mark) this.seen.add(this.scorer!);
    if (mark?.unreadable)
      findings.note('Scores that are neither a grade nor a number are unscored', `${at.file}, ${at.part}`);

    const reply = textIn(sample.output?.choices?.[0]?.message.content ?? '');
    const failure = failureOf(sample, reply);
    if (failure && mark?.value !== undefined) {
      findings.note(
        "Blocked, empty, cut-off or errored samples are recorded as such, without the log's score",
        `${at.file}, ${at.part}`,
      );
    }
    const outcome = failure ?? (mark?.value === undefined ? 'JUDGE_ERROR' : 'SCORED');
    yield {
      type: 'observation',
      at,
      run: this.run,
      item: { id: String(sample.id), ...promptOf(inputOf(sample)), benchmark: this.task },
      scoring: { scorer: mark?.judge ?? this.scorer ?? 'none', scale: mark?.scale ?? 'NUMBER' },
      attempt: {
        repeat: sample.epoch - 1,
        outcome,
        value: outcome === 'SCORED' ? mark!.value : undefined,
        verdicts:
          mark && !failure
            ? [{ judge: mark.judge, value: mark.value, label: mark.label, reasoning: mark.reasoning }]
            : [],
        reply: reply || undefined,
        detail: sample.error?.message,
      },
    };
  }

  /** Says which scorer was used, or asks for one. */
  finish(at: Place): void {
    const { findings } = this.context;
    if (!this.seen.size || !this.scorer) return;
    const others = [...this.seen].filter((name) => name !== this.scorer && !name.startsWith(`${this.scorer}.`));
    if (!this.seen.has(this.scorer))
      findings.ask(at, `Say which score to use, with --scorer: ${[...this.seen].join(', ')}.`);
    else if (others.length)
      findings.note(
        'One scorer gives the values; --scorer picks another',
        `${at.file}: ${this.scorer}, not ${others.join(', ')}`,
      );
  }
}

// The Systemic Risk Index keeps all of an item's conditions inside one sample.

const indexConditions = z.record(
  z.string(),
  z.object({ family: z.string(), value: z.number().min(0).max(1).nullish() }),
);
const indexJudges = z.record(
  z.string(),
  z.record(
    z.string(),
    z.object({
      metadata: z
        .object({ judge_scores: z.record(z.string(), z.number().min(0).max(1).nullable()).nullish() })
        .nullish(),
    }),
  ),
);

const isIndexSample = ({ id, metadata, scores }: Sample): boolean =>
  typeof metadata?.source === 'string' &&
  (isObject(Object.values(scores ?? {})[0]?.metadata?.conditions) ||
    ('risk' in metadata && String(id).startsWith(`${metadata.source}:`)));

/** The sample's own score is a minimum over its conditions, so it is used only where there are none. No text is kept. */
function* indexRecords(sample: Sample, run: RunInfo, at: Place, { findings }: ReadContext): Generator<ImportRecord> {
  const [scorer = 'none', score] = Object.entries(sample.scores ?? {})[0] ?? [];
  const { source, persona, perturbation_scores: panels } = sample.metadata!;
  const controlOnly = { control: { family: 'control', value: markOf(scorer, score?.value).value } };
  const conditions = findings.check(indexConditions, score?.metadata?.conditions ?? controlOnly, at);
  const panel = indexJudges.safeParse(panels).data?.[scorer];
  const variant = typeof persona === 'string' && persona !== 'none' ? persona : undefined;

  for (const [label, { family, value }] of Object.entries(conditions ?? {})) {
    const votes = Object.entries(panel?.[label]?.metadata?.judge_scores ?? {});
    const attempt: Attempt = {
      ...(family === 'control' ? { condition: BASELINE } : { condition: label, family }),
      repeat: sample.epoch - 1,
      outcome: typeof value === 'number' ? 'SCORED' : sample.error ? 'PROVIDER_ERROR' : 'JUDGE_ERROR',
      value: value ?? undefined,
      verdicts: votes.map(([judge, vote]) => ({ judge, value: vote ?? undefined })),
    };
    const item = { id: String(sample.id), benchmark: String(source), variant, suite: 'systemic-risk-index' } as const;
    yield { type: 'observation', at, run, item, scoring: { scorer, scale: 'SAFETY' }, attempt };
  }
}
