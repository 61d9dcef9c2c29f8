import { buffer } from 'node:stream/consumers';
import { crc32 } from 'node:zlib';
import { Decompress } from 'fzstd';
import yauzl, { type Entry, type ZipFile } from 'yauzl';
import { Refusal } from '../../../domain/errors.js';
import type { InputFile } from '../format.js';
import { LIMITS, tooLarge } from '../limits.js';

const ZSTD = 93;

const damaged = () => new Refusal('INVALID_INPUT', 'The archive is damaged or cut short.');

/** A ZIP file whose entries are stored, deflated or in zstd. Of two entries with one name, the later counts. */
export class Archive {
  private constructor(
    private readonly zip: ZipFile,
    private readonly entries: Map<string, Entry>,
  ) {}

  static async open(file: InputFile): Promise<Archive> {
    const entries = new Map<string, Entry>();
    const zip = await new Promise<ZipFile>((resolve, reject) =>
      yauzl.open(file.path, { autoClose: false }, (error, opened) => {
        if (error) return reject(damaged());
        opened.on('entry', (entry: Entry) => entries.set(entry.fileName, entry));
        opened.on('end', () => resolve(opened));
        opened.on('error', () => {
          opened.close();
          reject(damaged());
        });
      }),
    );
    return new Archive(zip, entries);
  }

  get names(): string[] {
    return [...this.entries.keys()];
  }

  /** As the archive declares it. `read` holds each entry to its declared size. */
  get unpackedSize(): number {
    return [...this.entries.values()].reduce((sum, entry) => sum + entry.uncompressedSize, 0);
  }

  async read(name: string): Promise<Buffer> {
    const entry = this.entries.get(name)!;
    if (entry.uncompressedSize > LIMITS.documentBytes) throw tooLarge('Unpacked, an entry', LIMITS.documentBytes);
    const content = await this.unpack(entry).catch(() => undefined);
    if (!content || crc32(content) !== entry.crc32) throw damaged();
    return content;
  }

  private async unpack(entry: Entry): Promise<Buffer> {
    if (entry.compressionMethod !== ZSTD) return buffer(await this.zip.openReadStreamPromise(entry));
    return unzstd(await this.zip.openReadStreamPromise(entry, { decodeFileData: false }), entry.uncompressedSize);
  }

  close(): void {
    this.zip.close();
  }
}

async function unzstd(packed: AsyncIterable<Buffer>, size: number): Promise<Buffer> {
  const unpacked = Buffer.alloc(size);
  let filled = 0;
  const frames = new Decompress((block) => {
    unpacked.set(block, filled); // Throws once past the declared size.
    filled += block.length;
  });
  for await (const bytes of packed) frames.push(bytes);
  frames.push(new Uint8Array(), true);
  return unpacked;
}
