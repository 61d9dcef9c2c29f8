import { createHash } from 'node:crypto';
import { pipeline, Readable } from 'node:stream';
import { createGzip } from 'node:zlib';
import type { BackupHeader, BackupNode } from '../../domain/backups.js';
import { encodeProperties } from './values.js';

export const BACKUP_FORMAT = { format: 'riskgraph-backup', formatVersion: 1 } as const;

const CHUNK_CHARACTERS = 2 ** 18;

async function* chunksOf(header: BackupHeader, nodes: AsyncIterable<BackupNode>): AsyncGenerator<string> {
  const hash = createHash('sha256');
  const counts = { nodes: 0, relationships: 0 };
  let text = `${JSON.stringify({ ...BACKUP_FORMAT, ...header })}\n`;
  for await (const { id, labels, properties, links } of nodes) {
    const encoded = links.map(([type, target, properties]) => [type, target, encodeProperties(properties)]);
    text += `${JSON.stringify([id, labels, encodeProperties(properties), encoded])}\n`;
    counts.nodes++;
    counts.relationships += links.length;
    if (text.length < CHUNK_CHARACTERS) continue;
    hash.update(text);
    yield text;
    text = '';
  }
  yield `${text}${JSON.stringify({ ...counts, sha256: hash.update(text).digest('hex') })}\n`;
}

/** Gzipped JSON Lines: a header, a line for each node, and a last line with counts and the checksum of all above it. */
export const writeBackup = (header: BackupHeader, nodes: AsyncIterable<BackupNode>): Readable =>
  pipeline(Readable.from(chunksOf(header, nodes), { objectMode: false }), createGzip(), () => {});
