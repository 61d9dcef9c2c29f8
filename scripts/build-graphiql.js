// GraphiQL as one page that needs no CDN, with a tab for each example operation.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { renderGraphiQL } from '@graphql-yoga/render-graphiql';

const examples = readdirSync('schema/examples')
  .sort()
  .map((file) => ({ query: readFileSync(`schema/examples/${file}`, 'utf8') }));

writeFileSync(
  'dist/graphiql.html',
  renderGraphiQL({ title: 'riskgraph', endpoint: '/graphql', defaultTabs: examples, subscriptionsProtocol: 'WS' }),
);
