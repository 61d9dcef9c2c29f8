import { existsSync, readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { post, throwErrors, usageError } from './client.js';
import type { Output } from './output.js';

function readOperation(source: string): string {
  if (source.includes('{')) return source;
  if (source !== '-' && !existsSync(source)) throw usageError(`"${source}" is neither a file nor a GraphQL operation.`);
  return new TextDecoder().decode(readFileSync(source === '-' ? 0 : source));
}

function readVariables(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw usageError(`--variables is not JSON: ${(error as Error).message}`);
  }
}

const hasUserErrors = (data: unknown): boolean =>
  Object.values((data ?? {}) as Record<string, { userErrors?: unknown[] } | null>).some(
    (payload) => payload?.userErrors?.length,
  );

export function addQueryCommand(program: Command): void {
  program
    .command('query')
    .description('send a GraphQL operation and print the reply')
    .argument('[operation]', 'the operation, a file that holds it, or - for standard input', '-')
    .option('-v, --variables <json>', 'its variables', '{}')
    .option('-o, --operation-name <name>', 'which one to run, where there are several')
    .action(async (source: string, options: Output & { variables: string; operationName?: string }) => {
      const reply = await post(readOperation(source), readVariables(options.variables), options.operationName);
      if (options.json || reply.data) console.log(JSON.stringify(options.json ? reply : reply.data, null, 2));
      if (reply.errors || hasUserErrors(reply.data)) process.exitCode = 1;
      if (!options.json) throwErrors(reply);
    });
}
