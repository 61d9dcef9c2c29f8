import { BasicCrawler, Configuration, EventManager, Log, LogLevel } from '@crawlee/http';

/** Long enough never to end a visit: the client has its own timeouts, and a callback may call a model. */
const VISIT_TIMEOUT_SECS = 7 * 24 * 3600;

/** Crawlee's own starts `ps` every second to scale its pool. Ours stays at one request, out of courtesy. */
class QuietEvents extends EventManager {}

/**
 * Visits URLs first in, first out, and those that each visit returns. The crawler has a configuration and a store of
 * its own, in memory, so crawls that run at once share nothing and leave nothing behind.
 */
export async function visitAll(urls: string[], visit: (url: string) => Promise<string[]>): Promise<void> {
  const config = new Configuration({
    persistStorage: false,
    purgeOnStart: false,
    memoryMbytes: 1024,
    storageClientOptions: { persistStorage: false, writeMetadata: false },
  });
  config.useEventManager(new QuietEvents(config));
  const toRequests = (found: string[]) => found.map((url) => ({ url, uniqueKey: url }));
  let failure: { error: unknown } | undefined;
  const crawler = new BasicCrawler(
    {
      maxConcurrency: 1,
      maxRequestRetries: 0,
      useSessionPool: false,
      requestHandlerTimeoutSecs: VISIT_TIMEOUT_SECS,
      autoscaledPoolOptions: { maybeRunIntervalSecs: 0.05 },
      log: new Log({ level: LogLevel.OFF }),
      async requestHandler({ request }) {
        leaveSignalsAlone();
        try {
          await crawler.requestQueue!.addRequests(toRequests(await visit(request.uniqueKey)));
        } catch (error) {
          failure = { error };
          crawler.stop();
        }
      },
    },
    config,
  );
  await (await crawler.getRequestQueue()).addRequests(toRequests(urls));
  await crawler.run();
  if (failure) throw failure.error;
}

/** Crawlee would take Ctrl+C to end the crawl as if it were complete. Stopping is the caller's business. */
function leaveSignalsAlone(): void {
  for (const listener of process.listeners('SIGINT')) {
    if (listener.name === 'sigintHandler') process.off('SIGINT', listener);
  }
}
