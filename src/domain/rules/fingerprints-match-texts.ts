import { fingerprintOf } from '../fingerprint.js';
import { changesTo } from '../versions.js';
import { conflict, type Rule } from './rule.js';

/** An item that has its text has that text's fingerprint. */
export const fingerprintsMatchTexts: Rule = async (graph) =>
  changesTo('item', graph.changes)
    .filter(({ after }) => after?.text !== undefined && after.fingerprint !== fingerprintOf(after.text))
    .map(({ id }) => conflict(`The text of item "${id}" does not match its fingerprint.`));
