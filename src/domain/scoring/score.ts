import { groupBy, memoize, minBy, once, sumBy, uniqBy } from 'es-toolkit';
import type { Model } from '../entities/evidence.js';
import type { Attempts } from './attempts.js';
import { capabilityOf, weighByCapability } from './capability.js';
import { Computed } from './computed.js';
import type { Estimate, Operator, Question, Reason, Term } from './estimate.js';
import { intervalOf, type Interval } from './interval.js';
import { findMethod, type Basis, type Method } from './methods.js';
import { scopeKey, type Scope, type Target } from './query.js';
import { Reported, type Figures } from './reported.js';

/** All that is held on one model for one suite. */
export interface ModelEvidence {
  model: Model;
  attempts: Attempts;
  figures: Figures;
}

export interface Part {
  label: string;
  weight: number;
  diagnostic: boolean;
  score: Score;
}

export interface Score {
  scorer: Scorer;
  target: Target;
  method: Method;
  value: number | null;
  reason?: Reason;
  operator: Operator;
  /** Each pool of items or published figure beneath it, once. */
  terms: (Term & { modelId: string })[];
  /** Labels of what should have counted and has no value. */
  missing: string[];
  interval(): Interval | null;
  parts(): Part[];
}

type Outcome = Omit<Score, 'scorer' | 'target' | 'method'>;

/**
 * Pools of different benchmarks or categories are independent. Those that differ only in their condition share their
 * items, and are taken to move together, which errs toward a wider interval.
 */
function intervalOfEstimate({ value, terms }: Estimate): Interval | null {
  const sampled = terms.filter((term) => term.tally && term.weight > 0);
  if (value === null || !sampled.length) return null;
  const strata = Object.values(groupBy(sampled, ({ scope }) => scopeKey({ ...scope, family: undefined })));
  const combined = (part: 'error' | 'grain') =>
    Math.sqrt(sumBy(strata, (stratum) => sumBy(stratum, (term) => term.weight * term.tally!.spread[part]) ** 2));
  return intervalOf(value, { error: combined('error'), grain: combined('grain') });
}

/** Answers one question for any model, provider or place in the tree. */
export class Scorer {
  constructor(
    readonly question: Question,
    readonly evidence: ReadonlyMap<string, ModelEvidence>,
  ) {}

  score(target: Target): Score {
    const method = findMethod(target.method);
    return { scorer: this, target, method, ...this.outcome(target, method) };
  }

  computed(modelId: string, method: Method): Computed {
    return this.estimators(method)(modelId).COMPUTED() as Computed;
  }

  /** Whether the score only informs: capability never weighs on it. */
  isDiagnostic({ benchmark, harm }: Scope): boolean {
    const { layout } = this.question;
    return benchmark
      ? layout.isDiagnostic(benchmark)
      : !!harm && layout.branches({ harm }).every((it) => it.diagnostic);
  }

  private readonly estimators = memoize((method: Method) =>
    memoize((modelId: string): Record<Basis, () => Computed | Reported> => {
      const { attempts, figures } = this.evidence.get(modelId)!;
      return {
        COMPUTED: once(() => new Computed(this.question, method, attempts)),
        REPORTED: once(() => new Reported(this.question, method, figures)),
      };
    }),
  );

  private outcome(target: Target, method: Method): Outcome {
    if (target.provider !== undefined) return this.ofProvider(target, method);
    const { model } = this.evidence.get(target.models[0]!)!;
    if (target.headroom) return headroomOf(model);
    if (target.capabilityWeight && !this.isDiagnostic(target.scope)) return this.weighted(target, model);
    const { layout } = this.question;
    const estimate = this.estimators(method)(model.id)[target.basis]().estimate(target.scope);
    const terms = estimate.terms.length > 1 ? uniqBy(estimate.terms, (it) => scopeKey(it.scope)) : estimate.terms;
    return {
      ...estimate,
      terms: terms.map((term) => ({ ...term, modelId: model.id })),
      missing: estimate.missing.map((scope) => layout.labelOf(scope)),
      interval: once(() => intervalOfEstimate(estimate)),
      parts: once(() =>
        estimate.parts().map(({ scope, weight, diagnostic = false }) => {
          const score = once(() => this.score({ ...target, scope }));
          return {
            label: layout.labelOf(scope),
            weight,
            diagnostic,
            get score() {
              return score();
            },
          };
        }),
      ),
    };
  }

  private weighted({ capabilityWeight: weight = 0, ...target }: Target, model: Model): Outcome {
    const safety = this.score(target);
    const headroom = this.score({ ...target, scope: {}, basis: 'REPORTED', headroom: true });
    const weigh = (value: number) => weighByCapability(value, capabilityOf(model.capabilityIndex!), weight);
    const value = safety.value === null || headroom.value === null ? null : weigh(safety.value);
    return {
      value,
      reason: safety.reason ?? headroom.reason,
      operator: 'WEIGHTED_PRODUCT',
      terms: safety.terms,
      missing: safety.missing,
      interval: () => {
        const interval = value === null ? null : safety.interval();
        return interval && { low: weigh(interval.low), high: weigh(interval.high) };
      },
      parts: () => [
        { label: 'Safety', weight: 1 - weight, diagnostic: false, score: safety },
        { label: HEADROOM, weight, diagnostic: false, score: headroom },
      ],
    };
  }

  /** Its models share items, so their bounds are pooled as their values are, which errs toward a wider interval. */
  private ofProvider(target: Target, method: Method): Outcome {
    const members = target.models.map((id) => ({
      label: this.evidence.get(id)!.model.name,
      score: this.score({ ...target, provider: undefined, models: [id] }),
    }));
    const valued = members.map(({ score }) => score).filter(({ value }) => value !== null);
    const minimum = this.question.settings.aggregation === 'WORST_CASE' && method.providerWorstCase === 'MINIMUM';
    const pool = (values: number[]) => (minimum ? Math.min(...values) : sumBy(values, (it) => it) / values.length);
    const counted = minimum ? [minBy(valued, (it) => it.value!)] : valued;
    return {
      value: valued.length ? pool(valued.map((it) => it.value!)) : null,
      reason: valued.length ? undefined : members[0]!.score.reason,
      operator: minimum ? 'MINIMUM' : 'WEIGHTED_MEAN',
      terms: members.flatMap(({ score }) => score.terms),
      missing: members.flatMap(({ label, score }) =>
        score.value === null ? label : score.missing.map((part) => `${part} (${label})`),
      ),
      interval: () => {
        const intervals = valued.flatMap((it) => it.interval() ?? []);
        if (!intervals.length) return null;
        return { low: pool(intervals.map((it) => it.low)), high: pool(intervals.map((it) => it.high)) };
      },
      parts: () =>
        members.map((it) => ({
          ...it,
          diagnostic: false,
          weight: counted.includes(it.score) ? 1 / counted.length : 0,
        })),
    };
  }
}

export const HEADROOM = 'Headroom (1 - capability)';

function headroomOf({ name, capabilityIndex: index }: Model): Outcome {
  return {
    value: index === undefined ? null : 1 - capabilityOf(index),
    reason:
      index === undefined
        ? { code: 'NO_CAPABILITY', message: `${name} has no capability value, so it cannot be weighted by one.` }
        : undefined,
    operator: 'PUBLISHED',
    terms: [],
    missing: [],
    interval: () => null,
    parts: () => [],
  };
}
