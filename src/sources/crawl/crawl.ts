import { parseInput } from '../../domain/errors.js';
import type { Document } from '../read/document.js';
import type { FetchedDocument } from './fetch-document.js';
import type { Link } from './links.js';
import type { CrawlReport, PageReport } from './report.js';
import { network, source, type NetworkInput, type SourceInput } from './settings.js';

/** What the next crawl needs to pass over a page that has not changed. It is plain JSON, to be stored by URL. */
export interface KnownPage {
  /** The address that the validators are for. A bill's changes with each version. */
  requested: string;
  etag?: string;
  lastModified?: string;
  /** The SHA-256 of its text, for servers that send no validators or change their markup with every request. */
  digest?: string;
  links: Link[];
  translations: string[];
}

export interface CrawledDocument extends FetchedDocument {
  document: Document;
  /** From the API's record, or else the document's own. */
  title: string;
  published?: string;
  /** To be stored with the document, so that a crawl that is cut short does not deliver it again. */
  known: KnownPage;
}

export interface CrawlOptions {
  /** Called for each new or changed document, one at a time. If it throws, the crawl stops with that error. */
  onDocument(document: CrawledDocument): void | Promise<void>;
  /** Called as each page is dealt with, whatever came of it. */
  onPage?(page: PageReport): void;
  /** From earlier crawls, by URL. */
  known?: Record<string, KnownPage>;
  /** When the source was last crawled in full, for APIs that list by the time of update. */
  since?: Date;
  signal?: AbortSignal;
  network?: NetworkInput;
  /** Where API keys are looked up. The process's environment by default. */
  env?: Record<string, string | undefined>;
}

/**
 * Crawls one source, breadth first, and gives its report with the `known` for next time. What goes wrong with a page
 * or a site is in the report; only a cancellation or a failing callback is thrown.
 */
export async function crawl(
  input: SourceInput,
  options: CrawlOptions,
): Promise<CrawlReport & { known: Record<string, KnownPage> }> {
  const settings = [
    parseInput(source, input, 'source'),
    parseInput(network, options.network ?? {}, 'network'),
  ] as const;
  const { SourceCrawl } = await import('./source-crawl.js');
  return new SourceCrawl(...settings, options).run();
}
