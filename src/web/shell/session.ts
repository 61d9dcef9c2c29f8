import { createContext, use } from 'react';
import type { Role } from '../client/types.js';
import { graphql, type ResultOf } from '../../operations/graphql.js';

export const SessionQuery = graphql(`
  query Session {
    viewer {
      name
      role
    }
    log(first: 50) {
      nodes {
        number
        tags
        time
      }
    }
    tags {
      version {
        number
        tags
        time
      }
    }
  }
`);

export type VersionChoice = ResultOf<typeof SessionQuery>['log']['nodes'][number];

export interface Session {
  viewer: { name: string; role: Role };
  /** The number of the version being read. Every query names it, so a page never mixes two. */
  at: string;
  head: number;
  /** The latest, the tagged and the one being read, newest first. */
  versions: VersionChoice[];
  /** Looks for a new head, after a write. */
  refresh(): void;
}

export const SessionContext = createContext<Session | null>(null);

export const useSession = () => use(SessionContext)!;

const ROLES: Role[] = ['ANONYMOUS', 'RESEARCHER', 'CURATOR', 'ADMIN'];

/** Only to choose what to offer: it is the server that decides. */
export const useHasRole = (role: Role) => ROLES.indexOf(useSession().viewer.role) >= ROLES.indexOf(role);
