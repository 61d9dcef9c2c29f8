import { Cron } from 'croner';
import { fingerprintOf } from '../../domain/fingerprint.js';
import type { Schedule } from './config.js';

/** Calls `start` at each of a schedule's times, with an id that is the same on every server. Gives how to stop. */
export function followSchedule(
  { name, cron, timezone }: Schedule,
  start: (runId: string) => Promise<void>,
): () => void {
  const job = new Cron(cron, { timezone, unref: true }, () => {
    // The time that was due, since timers fire late by different amounts.
    const id = `run-${fingerprintOf(`${name} ${due?.toISOString()}`).slice(0, 12)}`;
    due = job.nextRun();
    return start(id);
  });
  let due: Date | null = job.nextRun();
  return () => job.stop();
}
