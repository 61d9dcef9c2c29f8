// A process that owns a managed Neo4j, for tests to signal and kill. Its argument is the options, as JSON.
import neo4j from 'neo4j-driver';
import { startManagedNeo4j } from '../../dist/graph/managed/server.js';

try {
  const server = await startManagedNeo4j({ heap: '512m', ...JSON.parse(process.argv[2]), log: console.log });
  process.once('SIGINT', async () => {
    const driver = neo4j.driver(server.uri, neo4j.auth.basic(server.username, server.password));
    await driver.executeQuery('CREATE (:Note {text: "written after Ctrl+C"})');
    await driver.close();
    await server.stop();
  });
  console.log(`ready ${JSON.stringify(server)}`);
} catch (error) {
  console.log(error.message);
  process.exitCode = 1;
}
