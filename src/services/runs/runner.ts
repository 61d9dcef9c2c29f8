import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { RunsConfig } from './config.js';
import { isOutage } from './control.js';
import type { Dispatcher } from './dispatch.js';
import { Execution, type Engine } from './execution.js';

/** How long a shutdown waits for calls under way. */
const DRAIN_MS = 5000;

/** Finds the runs that are due, dispatches them, and works on those that are dispatched to this process. */
export class Runner {
  /** Emits a run's id when this process has stopped working on it. */
  readonly left = new EventEmitter().setMaxListeners(0);
  private readonly held = new Map<string, { execution?: Execution; ended: Promise<void> }>();
  private timer?: NodeJS.Timeout;
  private sweeping?: Promise<void>;
  private closed = false;

  constructor(
    private readonly engine: Engine,
    private readonly dispatcher: Dispatcher,
    private readonly config: RunsConfig,
  ) {}

  open({ work }: { work: boolean }): void {
    if (work) this.dispatcher.consume((id) => this.take(id), this.config.concurrency);
    this.timer = setInterval(() => this.sweeping ?? this.sweep(), this.config.leaseSeconds * 250);
    this.sweep();
  }

  /** Dispatches what is due, without waiting. Whatever it misses, the next sweep finds. */
  sweep(): void {
    if (this.closed) return;
    const dispatch = async () => {
      for (const { id, claims } of await this.engine.store.due()) await this.dispatcher.dispatch(id, `${id}-${claims}`);
    };
    const sweeping = Promise.all([this.sweeping, dispatch().catch(this.report)]).then(() => {
      if (this.sweeping === sweeping) this.sweeping = undefined;
    });
    this.sweeping = sweeping;
  }

  /** Spares a run of this process the wait for its next write, at which any holder learns of a cancellation. */
  cancel(id: string): void {
    this.held.get(id)?.execution?.control.cancel();
  }

  /** Stores what is under way and hands each run back, for another server or the next start. */
  async close(): Promise<void> {
    this.closed = true;
    clearInterval(this.timer);
    const held = [...this.held.values()];
    for (const { execution } of held) execution?.control.stop();
    const deadline = setTimeout(() => held.forEach(({ execution }) => execution?.control.drop()), DRAIN_MS);
    await Promise.all(held.map(({ ended }) => ended));
    clearTimeout(deadline);
    await this.dispatcher.close();
    await this.sweeping;
  }

  private take(id: string): Promise<void> {
    if (this.closed || this.held.has(id)) return Promise.resolve();
    const ended = this.execute(id)
      .catch(this.report)
      .then((claimed) => {
        this.held.delete(id);
        this.left.emit(id);
        // Its proposals may have been decided, or it may have been resumed, while it was stopping.
        if (claimed) this.sweep();
      });
    this.held.set(id, { ended });
    return ended;
  }

  private async execute(id: string): Promise<boolean> {
    const { store, records } = this.engine;
    const lease = { id, lease: randomUUID(), leaseMs: this.config.leaseSeconds * 1000 };
    const run = await store.claim(lease);
    if (!run) return false;
    const replayable = run.usage.length ? await records.replayableCalls(run) : new Map<string, string>();
    const execution = new Execution(run, lease, replayable, this.engine);
    this.held.get(id)!.execution = execution;
    if (this.closed) execution.control.stop();
    await execution.toEnd();
    return true;
  }

  private readonly report = (error: unknown): void => {
    if (!isOutage(error) && !this.closed) this.engine.log.error({ err: error }, 'Runs could not be dispatched');
  };
}
