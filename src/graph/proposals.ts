import { Refusal } from '../domain/errors.js';
import type { Proposal, ProposalStatus } from '../domain/runs.js';
import type { Database, Query } from './database.js';
import { pack, readSlice, unpack, type Row, type Slice, type Sliced } from './rows.js';

export interface ProposalFilter {
  runId?: string | null;
  /** Within that run. */
  stage?: string | null;
  kind?: string | null;
  status?: ProposalStatus | null;
  suggestion?: boolean | null;
}

type Content = Pick<Proposal, 'kind' | 'title' | 'payload' | 'rationale' | 'confidence' | 'suggestion' | 'restricted'>;
export type ProposalRow = ReturnType<typeof toProposalRow>;

const NESTED = ['payload'];
const EVERY: Slice = { offset: 0, limit: 2 ** 30 };

export const toProposalRow = (id: string, stage: string, position: number, content: Content) => ({
  id,
  stage,
  position,
  createdAt: new Date().toISOString(),
  content: { ...pack(NESTED, content), rationale: content.rationale ?? null, confidence: content.confidence ?? null },
});

const toProposal = (row: Row) => ({ edited: false, ...unpack(NESTED, row) }) as Proposal;

/** Reads and decides proposals. Runs write them, together with their other results. */
export class ProposalStore {
  constructor(private readonly database: Database) {}

  async byIds(ids: readonly string[]): Promise<Map<string, Proposal>> {
    const rows = await this.database.readLatest<{ proposal: Row }>('proposals/by-ids', { ids });
    return new Map(rows.map(({ proposal }) => [proposal.id as string, toProposal(proposal)]));
  }

  /** The oldest first. */
  list(filter: ProposalFilter, slice = EVERY): Promise<Sliced<Proposal>> {
    const { runId = null, stage = null, kind = null, status = null, suggestion = null } = filter;
    return readSlice(this.database, 'proposals/page', { runId, stage, kind, status, suggestion, ...slice }, toProposal);
  }

  /** Stores decisions in the transaction of the commit that they make. */
  async decide(query: Query, decisions: { read: Proposal; decided: Proposal }[]): Promise<void> {
    const rows = decisions.map(({ read, decided }) => ({
      id: read.id,
      payloadRead: JSON.stringify(read.payload),
      changes: pack(NESTED, decided),
    }));
    const [row] = await query<{ decided: number }>('proposals/decide', { rows });
    if (row!.decided !== rows.length) {
      throw new Refusal('STALE_WRITE', 'A proposal was decided or replaced in the meantime, so nothing was changed.');
    }
  }
}
