import { useLocation } from 'wouter';
import { hrefTo, useParams } from '../shell/url.js';
import { Tabs } from '../ui/bits.js';
import { PageHeading } from '../ui/headings.js';
import { Empty } from '../ui/states.js';
import { CategoriesView } from './categories-view.js';
import { ClauseView } from './clause-view.js';
import { CoverageView } from './coverage-view.js';
import { DocumentsView } from './documents-view.js';
import { PolicyView } from './policy-view.js';
import { SuggestView } from './suggest-view.js';

const TABS = {
  '/law': 'Risk categories',
  '/law/documents': 'Documents',
  '/law/coverage': 'Coverage',
  '/law/suggest': 'Classify a text',
};

export function LawPage() {
  const [path] = useLocation();
  const id = useParams().get('id') ?? '';
  const tab = path in TABS ? path : '/law/documents';
  const view = {
    '/law': <CategoriesView />,
    '/law/documents': <DocumentsView />,
    '/law/document': <PolicyView key={id} id={id} />,
    '/law/clause': <ClauseView key={id} id={id} />,
    '/law/coverage': <CoverageView />,
    '/law/suggest': <SuggestView />,
  }[path];
  return (
    <>
      <PageHeading title="The law, and the risks that it names">
        Clauses of AI law and guidance, each linked to the categories of risk that models are tested on.
      </PageHeading>
      <Tabs
        label="Law"
        tabs={Object.entries(TABS).map(([href, text]) => ({ href: hrefTo(href), text, current: href === tab }))}
      />
      {view ?? <Empty title="There is no such page" />}
    </>
  );
}
