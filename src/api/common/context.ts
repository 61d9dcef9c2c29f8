import type { Viewer } from '../../domain/access.js';
import type { Services } from '../../services/services.js';

export interface Context {
  services: Services;
  viewer: Viewer;
}
