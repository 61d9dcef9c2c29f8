// Each mutation that curates the graph, once. Those that start runs are timed as commands.
import { msFor } from '../support/measure.js';
import { NO_RESPONSE_CACHE } from '../support/stand.js';

const lifeOf = (kind, fields, edit) => [
  `add${kind}(input: { id: "timed", ${fields} })`,
  `edit${kind}(ref: "timed", input: { ${edit} })`,
  `remove${kind}(ref: "timed")`,
];

const LINK = 'kind: CLAUSE_CATEGORY, source: "eu-ai-act/article-5-1-a", target: "network-intrusion"';

const callsFor = (head, observation) => [
  ...['Benchmark', 'Harm', 'Risk', 'Suite'].flatMap((kind) => lifeOf(kind, 'name: "Timed"', 'description: "Edited."')),
  ...lifeOf('Model', 'name: "Timed"', 'provider: "Maker"'),
  ...lifeOf('Policy', 'title: "Timed", kind: LAW, status: IN_FORCE', 'issuer: "Maker"'),
  ...lifeOf('Clause', 'policy: "eu-ai-act", citation: "Article 200", summary: "Timed."', 'summary: "Edited."'),
  `setMapping(${LINK})`,
  `removeMapping(${LINK})`,
  'addCategory(input: { name: "Timed", parent: "confidentiality" })',
  'editCategory(ref: "Timed", input: { description: "Edited." })',
  'moveCategory(ref: "Timed", parent: "integrity")',
  'splitCategory(ref: "Timed", parts: [{ name: "Timed one", takesRest: true }, { name: "Timed two" }])',
  'mergeCategories(refs: ["network-intrusion"], into: "Timed one")',
  'retireCategory(ref: "Timed two")',
  `submitRatings(ratings: [{ observation: "${observation.id}", value: 1 }])`,
  `revert(version: "${head + 30}")`,
  `revertTo(version: "${head}")`,
  'addTag(name: "timed")',
  'createKey(name: "timed", role: RESEARCHER)',
];

export async function mutations(stand) {
  const { askAsAdmin: ask } = await stand.use(NO_RESPONSE_CACHE);
  const { graph } = await ask(`{ graph { version { number }
    item(ref: "ab24-001") { observations(first: 1) { nodes { id } } } } }`);
  const rows = [];
  for (const call of callsFor(graph.version.number, graph.item.observations.nodes[0])) {
    const ms = await msFor(() => ask(`mutation { result: ${call} { userErrors { message } } }`));
    rows.push({ Mutation: call.slice(0, call.indexOf('(')), ms });
  }
  return rows;
}
