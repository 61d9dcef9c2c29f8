import { Link } from 'wouter';
import { graphql } from '../../operations/graphql.js';
import { useQuery } from '../client/hooks.js';
import { useSession } from '../shell/session.js';
import { hrefWith, useParams } from '../shell/url.js';
import { MasterDetail } from '../ui/master-detail.js';
import { Search } from '../ui/search.js';
import { Empty, Loaded } from '../ui/states.js';
import { CategoryDetail } from './category-detail.js';
import { CategoryTree } from './category-tree.js';
import { pathText } from './links.js';

const SearchQuery = graphql(`
  query CategorySearch($at: String!, $search: String!) {
    graph(at: $at) {
      categories(search: $search, first: 1000) {
        nodes {
          id
          name
          path {
            name
          }
        }
      }
    }
  }
`);

export function CategoriesView() {
  const params = useParams();
  const [search, selected] = [params.get('q')?.trim(), params.get('category')];
  const list = (
    <div className="stack">
      <Search label="Search the categories" />
      {search ? <Matches search={search} selected={selected} /> : <CategoryTree selected={selected} />}
    </div>
  );
  return (
    <MasterDetail list={list} chosen={selected} back={['All categories', hrefWith({ category: undefined })]}>
      {selected ? (
        <CategoryDetail id={selected} />
      ) : (
        <Empty title="Choose a category">You will see the clauses that name it, and how many tests it has.</Empty>
      )}
    </MasterDetail>
  );
}

function Matches({ search, selected }: { search: string; selected?: string }) {
  return (
    <Loaded answer={useQuery(SearchQuery, { at: useSession().at, search })}>
      {({ graph: { categories } }) =>
        categories.nodes.length ? (
          <ul className="choices log" aria-label="Matching categories">
            {categories.nodes.map(({ id, name, path }) => (
              <li key={id}>
                <Link href={hrefWith({ category: id })} aria-current={id === selected}>
                  {name} <small>{pathText(path)}</small>
                </Link>
              </li>
            ))}
          </ul>
        ) : (
          <Empty title="No category matches" />
        )
      }
    </Loaded>
  );
}
