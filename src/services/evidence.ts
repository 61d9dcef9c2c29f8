export { itemFacets } from '../graph/items.js';
export { getObservation, observationIdsOfItem, observationIdsOfResultSet } from '../graph/observations.js';
