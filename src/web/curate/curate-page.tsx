import { Link, useLocation } from 'wouter';
import { KeyForm } from '../shell/key-form.js';
import { useHasRole, useSession } from '../shell/session.js';
import { hrefTo, hrefWith } from '../shell/url.js';
import { Tabs } from '../ui/bits.js';
import { Caution, PageHeading } from '../ui/headings.js';
import { Empty } from '../ui/states.js';
import { DocumentForm } from './add/document-form.js';
import { ResultsForm } from './add/results-form.js';
import { RateView } from './rate-view.js';
import { ReviewView } from './review/review-view.js';
import { RunsView } from './runs/runs-view.js';
import { StartView } from './runs/start-view.js';

const VIEWS = [
  { path: '/curate', text: 'Review', View: ReviewView },
  { path: '/curate/runs', text: 'Runs', View: RunsView },
  { path: '/curate/start', text: 'Start a run', View: StartView },
  { path: '/curate/document', text: 'Add a document', View: DocumentForm },
  { path: '/curate/results', text: 'Add results', View: ResultsForm },
  { path: '/curate/rate', text: 'Rate blind', View: RateView },
];

export function CuratePage() {
  const [here] = useLocation();
  const { viewer, at, head } = useSession();
  if (!useHasRole('CURATOR'))
    return (
      <div className="narrow">
        <PageHeading title="Curate">
          Adding documents and results, starting runs and reviewing proposals need a curator’s key.
        </PageHeading>
        <KeyForm viewer={viewer} />
      </div>
    );
  const View = VIEWS.find(({ path }) => path === here)?.View;
  return (
    <>
      <PageHeading title="Curate">Whatever you accept becomes a new version, under the name of your key.</PageHeading>
      <Tabs
        label="Curation"
        tabs={VIEWS.map(({ path, text }) => ({ href: hrefTo(path), text, current: path === here }))}
      />
      {Number(at) < head ? (
        <Caution title="The past cannot be changed.">
          You are reading version {at}. <Link href={hrefWith({ at: undefined })}>Go to the latest version</Link> to
          curate.
        </Caution>
      ) : View ? (
        <View />
      ) : (
        <Empty title="There is no such page" />
      )}
    </>
  );
}
