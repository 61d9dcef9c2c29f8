import { execFileSync } from 'node:child_process';

const lint = (file, code) => () =>
  execFileSync('npx', ['eslint', '--stdin', '--stdin-filename', file], { input: code, stdio: 'pipe' });

test('the linter holds the directions of imports', () => {
  expect(lint('src/services/example.ts', "import '../graph/graph.js';")).not.toThrow();
  expect(lint('src/api/law/example.ts', "import '../../graph/graph.js';")).toThrow();
  expect(lint('src/services/example.ts', "import 'neo4j-driver';")).toThrow();
});
