import { changesTo } from '../versions.js';
import { conflict, someOf, type Rule } from './rule.js';

const LINKS = ['clauseCategory', 'harmCategory'] as const;

/** Law and harms link only to categories that are in the tree. */
export const retiredCategoriesHaveNoLinks: Rule = async (graph) => {
  if (!(['category', ...LINKS] as const).some((kind) => changesTo(kind, graph.changes).length)) return [];
  const retired = (await graph.all('category')).filter((category) => category.retired).map(({ id }) => id);
  const links = (await Promise.all(LINKS.map((kind) => graph.referrers(kind, 'targetId', retired)))).flat();
  return links.length ? [conflict(`A retired category cannot have links: ${someOf(links)}.`)] : [];
};
