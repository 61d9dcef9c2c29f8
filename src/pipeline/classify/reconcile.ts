import { groupBy, uniqBy } from 'es-toolkit';
import { fold } from '../../domain/names.js';
import type { Taxonomy } from '../../domain/taxonomy.js';
import { asData } from '../../llm/data.js';
import { TermIndex } from '../words/term-index.js';
import { termsOf } from '../words/terms.js';
import { lineOf, numbered, type Ask, type Classification, type NewLeaf } from './classify.js';
import type { LeafRanking } from './ranking.js';
import { RECONCILE, reconcileReply } from './templates.js';

/** What already covers a proposed leaf: a leaf of the tree, a leaf proposed before it, or nothing. */
export interface Twin {
  categoryId?: string;
  earlierId?: string;
}

export type Contender = NewLeaf & { id: string };

const RIVALS = 10;

/** Sets a run's proposed leaves against the whole tree and against each other. */
export class Reconciliation {
  /** One for each name in each branch. */
  readonly contenders: Contender[];
  private readonly index: TermIndex<number>;

  constructor(
    proposed: NewLeaf[],
    private readonly taxonomy: Taxonomy,
    private readonly ranking: LeafRanking,
  ) {
    const byName = Object.entries(groupBy(proposed, ({ parentId, name }) => `${parentId} ${fold(name)}`));
    this.contenders = byName.map(([id, same]) => ({ ...same[0]!, id, links: same.flatMap(({ links }) => links) }));
    this.index = new TermIndex(this.contenders.map((leaf, place) => [place, termsOf(wordsOf(leaf))]));
  }

  /** A leaf is compared only with those proposed before it, so all can be asked at once and no two merge into each other. */
  async twinOf(leaf: Contender, ask: Ask): Promise<Twin> {
    const { taxonomy, contenders } = this;
    const namesake = taxonomy.children(leaf.parentId).find(({ name }) => fold(name) === fold(leaf.name));
    if (namesake) return { categoryId: namesake.id };
    const own = contenders.indexOf(leaf);
    const existing = this.ranking.rank(wordsOf(leaf)).slice(0, RIVALS);
    const earlier = this.index
      .search(termsOf(wordsOf(leaf)))
      .filter(([place]) => place < own)
      .slice(0, RIVALS);
    const rivals = [
      ...existing.map(({ category }) => ({ leaf: category, twin: { categoryId: category.id } })),
      ...earlier.map(([place]) => ({ leaf: contenders[place]!, twin: { earlierId: contenders[place]!.id } })),
    ];
    if (!rivals.length) return {};
    const lines = numbered(rivals.map((rival) => lineOf(taxonomy, rival.leaf)));
    const { sameAs } = await ask(
      RECONCILE,
      reconcileReply(rivals.length),
      asData('Leaves', lines),
      asData('Proposed leaf', lineOf(taxonomy, leaf)),
    );
    return sameAs ? rivals[sameAs - 1]!.twin : {};
  }

  /** Moves the links of each duplicate to its twin. A leaf whose twin is not known, after a failed call, is left out. */
  settle(twins: Map<string, Twin>): Pick<Classification, 'matches' | 'newLeaves'> {
    const matches: Classification['matches'] = [];
    const kept = new Map<string, NewLeaf>();
    for (const { id, ...leaf } of this.contenders.filter(({ id }) => twins.has(id))) {
      let [homeId, twin] = [id, twins.get(id)!];
      while (twin.earlierId && twins.has(twin.earlierId)) [homeId, twin] = [twin.earlierId, twins.get(twin.earlierId)!];
      const { categoryId } = twin;
      const home = kept.get(homeId) ?? { ...leaf, links: [] };
      if (categoryId) matches.push(...leaf.links.map((link) => ({ ...link, categoryId })));
      else kept.set(homeId, { ...home, links: uniqBy([...home.links, ...leaf.links], ({ clauseId }) => clauseId) });
    }
    return { matches, newLeaves: [...kept.values()] };
  }
}

const wordsOf = ({ name, description }: NewLeaf) => `${name} ${name} ${description}`;
