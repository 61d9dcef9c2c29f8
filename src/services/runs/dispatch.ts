import pLimit from 'p-limit';

/** Gets runs to a worker. It may lose or repeat one: the database says what is due, and a lease who does it. */
export interface Dispatcher {
  /** A ticket that is already waiting is not queued again. */
  dispatch(runId: string, ticket: string): Promise<void>;
  /** Makes this process a worker. */
  consume(work: (runId: string) => Promise<void>, concurrency: number): void;
  /** Takes no more work. */
  close(): Promise<void>;
}

export function dispatchInProcess(): Dispatcher {
  const limit = pLimit(1);
  const tickets = new Set<string>();
  let consumer: ((runId: string) => Promise<void>) | undefined;
  return {
    async dispatch(runId, ticket) {
      if (!consumer || tickets.has(ticket)) return;
      tickets.add(ticket);
      void limit(consumer, runId).finally(() => tickets.delete(ticket));
    },
    consume(work, concurrency) {
      consumer = work;
      limit.concurrency = concurrency;
    },
    async close() {
      consumer = undefined;
      limit.clearQueue();
    },
  };
}
