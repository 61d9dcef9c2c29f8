export { BUILT_IN_SOURCES } from './built-in-sources.js';
export { crawl, type CrawledDocument, type CrawlOptions, type KnownPage } from './crawl.js';
export { fetchDocument, type FetchedDocument } from './fetch-document.js';
export { publicUrl } from './http/urls.js';
export { PAGE_OUTCOMES, type CrawlReport, type PageOutcome, type PageReport } from './report.js';
export { network, source, type Network, type NetworkInput, type Source, type SourceInput } from './settings.js';
