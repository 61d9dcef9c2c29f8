import { Cron } from 'croner';
import { fingerprintOf } from '../../domain/fingerprint.js';
import type { Schedule } from './config.js';

/** Calls `start` at each of a schedule's times, with an id that is the same on every server. Gives how to stop. */
export function followSchedule(
  { name, cron, timezone }: Schedule,
  start: (runId: string) => Promise<void>,
): () => void {
  // A run that is still being started cannot yet be seen to be under way, so a time that comes meanwhile is skipped.
  const advance = (): void => void (due = job.nextRun());
  const job: Cron = new Cron(cron, { timezone, unref: true, protect: advance }, () => {
    // The time that was due, since timers fire late by different amounts.
    const id = `run-${fingerprintOf(`${name} ${due?.toISOString()}`).slice(0, 12)}`;
    advance();
    return start(id);
  });
  let due: Date | null = job.nextRun();
  return () => job.stop();
}
