import type { Problem } from '../errors.js';
import { fold } from '../names.js';
import { changesTo } from '../versions.js';
import { conflict, type Rule } from './rule.js';

/** A category lies one level below a live parent, which also rules out cycles, and its siblings have other names. */
export const treeIsSound: Rule = async (graph) => {
  if (!changesTo('category', graph.changes).length) return [];
  const categories = await graph.all('category');
  const byId = new Map(categories.map((category) => [category.id, category]));
  const taken = new Set<string>();
  const problems: Problem[] = [];

  for (const { name, level, parentId, retired } of categories) {
    const parent = parentId === undefined ? undefined : byId.get(parentId);
    const place = parent ? `under "${parent.name}"` : 'at the top';
    if (level !== (parent?.level ?? 0) + 1)
      problems.push(conflict(`"${name}" is of level ${level} and cannot lie ${place}.`));
    if (retired) continue;
    if (parent?.retired) problems.push(conflict(`"${name}" cannot lie ${place}, which is retired.`));
    const key = `${parentId} ${fold(name)}`;
    if (taken.has(key)) problems.push(conflict(`There is already a category "${name}" ${place}.`));
    taken.add(key);
  }
  return problems;
};
