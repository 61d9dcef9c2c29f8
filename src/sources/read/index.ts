export { comparePassages, type Amendments, type ProvisionChange } from './compare-passages.js';
export type { Document, Passage, Unit } from './document.js';
export { findPassage } from './find-passage.js';
export { READ_LIMITS } from './limits.js';
export { locateQuote } from './locate-quote.js';
export { passageAt } from './passage-at.js';
export { readDocument, type DocumentFile } from './read-document.js';
