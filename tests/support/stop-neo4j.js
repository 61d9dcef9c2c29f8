export default async function stopNeo4j() {
  if (!globalThis.testNeo4j) return;
  await globalThis.testNeo4j.stop();
  // In watch mode the next run must start a server again.
  delete globalThis.testNeo4j;
  delete process.env.TEST_NEO4J_URI;
}
