import { useState } from 'react';
import { Link } from 'wouter';
import { graphql } from '../../operations/graphql.js';
import { useQuery } from '../client/hooks.js';
import { useSession } from '../shell/session.js';
import { hrefWith } from '../shell/url.js';
import { Toggle } from '../ui/bits.js';
import type { Options } from '../ui/fields.js';
import { Empty, Loaded } from '../ui/states.js';

const TreeQuery = graphql(`
  query Tree($at: String!) {
    graph(at: $at) {
      categories(level: 1) {
        nodes {
          id
          name
          children {
            id
            name
            children {
              id
              name
              children {
                id
                name
              }
            }
          }
        }
      }
    }
  }
`);

interface Branch {
  id: string;
  name: string;
  children?: Branch[];
}

export const useTree = () => useQuery(TreeQuery, { at: useSession().at });

export const treeOptions = (branches: Branch[], depth = 0): Options =>
  branches.flatMap(({ id, name, children = [] }) => [
    [id, '\u2003'.repeat(depth) + name] as const,
    ...treeOptions(children, depth + 1),
  ]);

const holds = ({ id, children = [] }: Branch, wanted?: string): boolean =>
  id === wanted || children.some((child) => holds(child, wanted));

export function CategoryTree({ selected }: { selected?: string }) {
  return (
    <Loaded answer={useTree()}>
      {({ graph: { categories } }) =>
        categories.nodes.length ? (
          <ul className="tree" aria-label="Risk categories">
            {categories.nodes.map((branch) => (
              <Node key={branch.id} branch={branch} selected={selected} top />
            ))}
          </ul>
        ) : (
          <Empty title="This version has no categories" />
        )
      }
    </Loaded>
  );
}

function Node({ branch, selected, top = false }: { branch: Branch; selected?: string; top?: boolean }) {
  const { id, name, children = [] } = branch;
  const [chosen, setChosen] = useState<boolean>();
  const open = chosen ?? (top || holds(branch, selected));
  return (
    <li>
      <div>
        {children.length > 0 && (
          <Toggle open={open} onToggle={() => setChosen(!open)} label={`Categories under ${name}`} />
        )}
        <Link href={hrefWith({ category: id })} aria-current={id === selected}>
          {name}
        </Link>
      </div>
      {open && children.length > 0 && (
        <ul>
          {children.map((child) => (
            <Node key={child.id} branch={child} selected={selected} />
          ))}
        </ul>
      )}
    </li>
  );
}
