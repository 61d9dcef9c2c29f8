import type { Viewer } from '../../domain/access.js';
import type { Services } from '../../services/services.js';
import type { Budget } from '../execution/budget.js';

export interface Context {
  services: Services;
  viewer: Viewer;
  budget: Budget;
}
