import { mean } from 'd3-array';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { report, timeCpu, whole } from './report.js';

// simjs exports nothing; it attaches itself to `window`.
globalThis.window = {};
await import('simjs');
const simjs = globalThis.window.Sim;
delete globalThis.window;

const [RATE, SLOTS, SERVICE_MS, REQUESTS] = [9, 8, 812, 200_000];

function withSimjs() {
  const [sim, random] = [new simjs.Sim(), new simjs.Random(1)];
  const server = new simjs.Facility('server', simjs.Facility.FCFS, SLOTS);
  const totalsMs = [];
  let sent = 0;
  class Source extends simjs.Entity {
    start() {
      const sentMs = this.time();
      this.useFacility(server, SERVICE_MS).done(() => totalsMs.push(this.time() - sentMs));
      if (++sent < REQUESTS) this.setTimer(random.exponential(RATE / 1000)).done(this.start);
    }
  }
  sim.addEntity(Source, 'source');
  sim.simulate(Infinity);
  return { completed: totalsMs.length, meanMs: mean(totalsMs) };
}

function withOurs() {
  const traffic = {
    kind: 'open',
    rate: RATE,
    seconds: REQUESTS / RATE,
    promptTokens: 1500,
    outputTokens: 200,
  };
  const { completed, e2eMs } = summarize(
    simulate(parseScenario({ traffic, server: { kind: 'slots', slots: SLOTS } })),
  );
  return { completed, meanMs: e2eMs.mean };
}

console.log(`\nSlots: Poisson ${RATE}/s, ${SLOTS} slots, ${SERVICE_MS} ms, ${whole(REQUESTS)} requests`);
const [peer, ours] = Object.entries({ simjs: withSimjs, 'latency-lab': withOurs }).map(([name, work]) => {
  const { seconds, result } = timeCpu(work);
  report(
    name,
    `${whole(result.completed / seconds)} requests per CPU second, mean latency ${whole(result.meanMs)} ms`,
  );
  return result.completed / seconds;
});
report('ratio, goal 3', (ours / peer).toFixed(1), ours / peer >= 3);
