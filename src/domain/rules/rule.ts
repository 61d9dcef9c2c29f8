import type { Entity, Kind } from '../entities/kinds.js';
import type { Problem } from '../errors.js';
import type { Cause, Change } from '../versions.js';

/** The graph as it would be once the changes are made. */
export interface Proposed {
  changes: readonly Change[];
  cause: Cause;
  all<K extends Kind>(kind: K): Promise<Entity<K>[]>;
  /** Those of the ids that name nothing. */
  missing(kind: Kind, ids: string[]): Promise<string[]>;
  /** The ids of the entities whose field points to any of the targets. */
  referrers(kind: Kind, field: string, targetIds: string[]): Promise<string[]>;
  /** The result sets that observe any of the items. */
  observers(itemIds: string[]): Promise<string[]>;
  /** What is stored under a result set. */
  contents(resultSetId: string): Promise<{ size: number; itemIds: string[] }>;
}

export interface Breach extends Problem {
  /** The entities at fault, where leaving out changes to them or pointing to them would mend it. */
  keys?: string[];
}

/** Something that holds in every version. It reports each breach and carries on. */
export type Rule = (graph: Proposed) => Promise<Breach[]>;

export const conflict = (message: string, keys?: string[]): Breach => ({ code: 'CONFLICT', message, keys });

export const someOf = (ids: string[]): string =>
  ids
    .slice(0, 3)
    .map((id) => `"${id}"`)
    .join(', ') + (ids.length > 3 ? ` and ${ids.length - 3} more` : '');
