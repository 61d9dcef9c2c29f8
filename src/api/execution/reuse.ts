// Decides whether an answer may be given again. Whatever is not known to be versioned is taken not to be.
import { Kind, OperationTypeNode, valueFromASTUntyped, visit, type DocumentNode, type FieldNode } from 'graphql';
import { parseVersionRef } from '../../domain/versions.js';
import type { Services } from '../../services/services.js';
import type { Operation } from './executor.js';

/** `PINNED` holds whatever is committed later; `CURRENT` only until the next commit or tag. */
export type Reuse = 'PINNED' | 'CURRENT' | 'NEVER';

/** The root fields that read nothing but versions, each with the arguments that pin it, if any can. */
const VERSIONED_ROOTS = new Map<string, string[] | undefined>([
  ['graph', ['at']],
  ['log', ['at']],
  ['diff', ['from', 'to']],
  ['score', ['at']],
  ['compare', undefined],
  ['gradeBands', undefined],
  ['__schema', undefined],
  ['__typename', []],
]);

/** Documents are stored under their hash, so they never change either. */
const VERSIONED_SERVICES: PropertyKey[] = ['graph', 'documents'] satisfies (keyof Services)[];

/** Services that report any use of what is not versioned, such as runs, however deep in a query it comes. */
export const watchServices = (services: Services, onUnversioned: () => void): Services =>
  new Proxy(services, {
    get(target, name: keyof Services) {
      if (!VERSIONED_SERVICES.includes(name)) onUnversioned();
      return target[name];
    },
  });

export function reuseOf({ document, operation, variables }: Operation): Reuse {
  const roots = operation.selectionSet.selections.map((root) =>
    root.kind === Kind.FIELD && VERSIONED_ROOTS.has(root.name.value) ? root : undefined,
  );
  if (operation.operation !== OperationTypeNode.QUERY || roots.includes(undefined)) return 'NEVER';
  return roots.every((root) => isPinned(root!, variables)) && !readsTags(document) ? 'PINNED' : 'CURRENT';
}

function isPinned(root: FieldNode, variables: Operation['variables']): boolean {
  const pins = VERSIONED_ROOTS.get(root.name.value);
  return !!pins?.every((name) => {
    const argument = root.arguments?.find((it) => it.name.value === name);
    const value = argument && valueFromASTUntyped(argument.value, variables);
    // Without `at`, a score's id names its version.
    if (root.name.value === 'score' && (value ?? null) === null) return true;
    const ref = typeof value === 'string' ? parseVersionRef(value) : {};
    return 'number' in ref || 'tag' in ref;
  });
}

const tagReaders = new WeakMap<DocumentNode, boolean>();

/** An old version can get a new tag. */
function readsTags(document: DocumentNode): boolean {
  if (!tagReaders.has(document)) {
    tagReaders.set(document, false);
    visit(document, { Field: ({ name }) => void (name.value === 'tags' && tagReaders.set(document, true)) });
  }
  return tagReaders.get(document)!;
}
