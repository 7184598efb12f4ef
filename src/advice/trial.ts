import { checkScenario } from '#engine/check-scenario.ts';
import { withDefaults } from '#engine/defaults.ts';
import type { Scenario, ScenarioInput } from '#engine/scenario.ts';
import { type Run, simulate } from '#engine/simulate.ts';
import { dollarsPerHour, replicaHours } from '#engine/stats/cost.ts';
import { judgedScenarios, type Judgement, judgementOf } from '#engine/stats/meets.ts';
import { runHolds, type Tail, tailsOf } from '#engine/stats/targets.ts';
import { InputError } from '#text/input-error.ts';
import type { Search } from './search.ts';

/** In whole cents. An autoscaled fleet is billed for the replicas that it ran. */
function fleetDollarsPerHour(run: Run): number | null {
  const { server, fleet } = run.scenario;
  if (server.kind === 'slots' || (typeof server.gpu !== 'string' && server.dollarsPerGpuHour === null))
    return null;
  const replicas = fleet.autoscaler
    ? (3_600_000 * replicaHours(run)) / (run.durationMs || 1)
    : server.replicas;
  return Math.round(100 * replicas * dollarsPerHour(server)) / 100;
}

export interface Judged {
  judgement: Judgement;
  /** For each run. */
  figures: Tail[][];
}

/** One set-up under the rule for "meets", with each run made only when it is asked for, and only once. */
export class Trial {
  readonly scenario: Scenario;
  readonly runCount: number;
  /** Why it cannot run, once that is known: the model does not fit, say. */
  problem: string | null = null;
  /** Known after the first run. Null where the hardware has no price. */
  dollarsPerHour: number | null = null;
  private readonly runs: Scenario[];
  private readonly known: Tail[][] = [];

  /** `input` must already have the schema's shape. */
  constructor(input: ScenarioInput) {
    this.scenario = withDefaults(input);
    this.runs = judgedScenarios(this.scenario);
    this.runCount = this.runs.length;
    this.orNoteProblem(() => checkScenario(this.scenario));
  }

  /** Takes in a run that was made elsewhere. */
  note(run: number, result: Run): void {
    this.known[run] = tailsOf(result);
    if (run === 0) this.dollarsPerHour = fleetDollarsPerHour(result);
  }

  /** Null if it cannot run. */
  *tails(run: number): Search<Tail[] | null> {
    if (this.problem === null && !this.known[run]) {
      this.orNoteProblem(() => this.note(run, simulate(this.runs[run])));
      yield;
    }
    return this.problem === null ? this.known[run] : null;
  }

  /** Every run's figures, or null if it cannot run. */
  *judged(): Search<Judged | null> {
    for (let run = 0; run < this.runCount; run++) if (!(yield* this.tails(run))) return null;
    return { judgement: judgementOf(this.known.map(runHolds)), figures: this.known };
  }

  /** The first run to fail `holds`, trying those in `suspects` first, or null if every run passes. */
  *firstFailure(suspects: number[] = [], holds = runHolds): Search<number | null> {
    for (const run of new Set([...suspects, ...this.runs.keys()])) {
      if (run >= this.runCount) continue;
      const tails = yield* this.tails(run);
      if (!tails || !holds(tails)) return run;
    }
    return null;
  }

  private orNoteProblem(work: () => unknown): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      this.problem = error.message;
    }
  }
}
