// Drags the dashboard's capability slider, and times how closely the leaderboard follows.
// Usage: node tests/bench/slider.js [URL of a running server]
import { setTimeout as sleep } from 'node:timers/promises';
import { median } from 'es-toolkit';
import { DESKTOP, launchBrowser, settled } from '../support/browser.js';

const [STEPS, DRAG_MS] = [100, 2000];

const browser = await launchBrowser();
const page = await browser.newPage({ viewport: DESKTOP });
await page.goto(process.argv[2] ?? 'http://127.0.0.1:4000');
await page.locator('.overall a').first().waitFor();
await settled(page);

// A score's id holds its weight, so the page itself tells which position of the thumb it is showing.
await page.evaluate(() => {
  const reached = new Map();
  window.lags = [];
  addEventListener('input', ({ target, timeStamp }) => reached.set(target.valueAsNumber, timeStamp));
  new MutationObserver(() => {
    const id = new URL(document.querySelector('.overall a').href).searchParams.get('id');
    window.shown = JSON.parse(atob(id.replaceAll('-', '+').replaceAll('_', '/')))[1].capabilityWeight;
    window.lags.push(performance.now() - reached.get(window.shown));
  }).observe(document.querySelector('.grid'), { subtree: true, attributeFilter: ['href'] });
});

// Processor time, unlike the lags, holds on a busy machine.
const devtools = await page.context().newCDPSession(page);
await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });

const { x, y, width, height } = await page.getByRole('slider').boundingBox();
await page.mouse.move(x, y + height / 2);
await page.mouse.down();
const start = performance.now();
for (let step = 1; step <= STEPS; step++) {
  await page.mouse.move(x + (width * step) / STEPS, y + height / 2);
  await sleep(start + (DRAG_MS * step) / STEPS - performance.now());
}
const dragMs = Math.round(performance.now() - start);
await page.mouse.up();
await page.waitForFunction(() => window.shown === 1);
const lags = (await page.evaluate(() => window.lags)).map(Math.round);
const { metrics } = await devtools.send('Performance.getMetrics');
const cpuMsPerRedraw = Math.round((1000 * metrics.find(({ name }) => name === 'TaskDuration').value) / lags.length);
console.log({ dragMs, cpuMsPerRedraw, redraws: lags.length, medianLagMs: median(lags), worstLagMs: Math.max(...lags) });
await browser.close();
