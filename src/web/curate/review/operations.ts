import { graphql, type ResultOf } from '../../../operations/graphql.js';
import { PageInfo } from '../../client/hooks.js';
import { ChangeFields, CountFields } from '../../history/changes.js';

const Pending = graphql(
  `
    fragment Pending on ProposalConnection {
      totalCount
      pageInfo {
        ...Paging
      }
      nodes {
        id
        kind
        title
        confidence
        suggestion
        restricted
      }
    }
  `,
  [PageInfo],
);

export const PendingQuery = graphql(
  `
    query PendingProposals($run: ID!, $ofRun: Boolean!, $after: String) {
      proposals(status: PENDING, first: 500, after: $after) @skip(if: $ofRun) {
        ...Pending
      }
      run(id: $run) @include(if: $ofRun) {
        proposals(status: PENDING, first: 500, after: $after) {
          ...Pending
        }
      }
    }
  `,
  [Pending],
);

export const PreviewQuery = graphql(
  `
    query PreviewReview($decisions: [DecisionInput!]!) {
      previewReview(decisions: $decisions) {
        counts {
          ...CountFields
        }
        changes(first: 50) {
          totalCount
          nodes {
            ...ChangeFields
          }
        }
      }
    }
  `,
  [ChangeFields, CountFields],
);

export const Review = graphql(`
  mutation Review($decisions: [DecisionInput!]!) {
    reviewProposals(decisions: $decisions) {
      changed
      version {
        number
      }
      userErrors {
        message
      }
    }
  }
`);

export type Proposal = ResultOf<typeof Pending>['nodes'][number];
export type Decision = ReturnType<typeof graphql.scalar<'DecisionInput'>>;
