import { max, mean, min, range, sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { pagedScenario } from '#content/drill-run.ts';
import { DRILL_IDS, loadExercise } from '#content/exercises.ts';
import { INCIDENT_CAUSES } from '#content/incident-causes.ts';
import { INCIDENT_FIXES } from '#content/incident-fixes.ts';
import { parseScenario } from '#engine/scenario.ts';
import { simulate } from '#engine/simulate.ts';
import { summarize } from '#engine/stats/summary.ts';
import { grade } from '#grading/grade.ts';
import { deal } from '#grading/question.ts';
import { fromFragment } from '#text/share-link.ts';
import { seeds } from '../support/runs.ts';

const DEALS = Number(process.env.DRILL_DEALS ?? 6);

/** A line of a panel: its values, and their means before the trouble and in the last two minutes. */
const readerOf =
  (panels) =>
  (id, line = 0) => {
    const { values } = panels.find((panel) => panel.id === id).lines[line];
    return { values, before: mean(values.slice(4, 15)), now: mean(values.slice(-8)), peak: max(values) };
  };

const drills = await Promise.all(
  DRILL_IDS.map(async (id) => {
    const exercise = await loadExercise(id);
    const dealt = seeds(DEALS).map((seed) => deal(exercise, seed));
    return {
      id,
      ...exercise.drill,
      exercise,
      dealt,
      dashboards: dealt.map(({ variant }) => readerOf(variant.panels)),
    };
  }),
);

const rise = ({ now, before }) => now / before;
const spells = (values, holds) => values.filter((value, i) => holds(value) && !holds(values[i - 1])).length;
const isEven = (at) => at('balance').now < 3 * at('balance', 1).now;

/** For each cause, what each panel that tells it must show. */
const EVIDENCE = {
  traffic: { traffic: (at) => rise(at('traffic', 1)) > 1.8 && min(at('traffic', 1).values.slice(20)) > 40 },
  memory: {
    kv: (at) => min(at('kv').values.slice(-16)) > 0.95,
    preemptions: (at) => min(at('preemptions').values.slice(-16)) > 1,
    lengths: (at) => at('lengths', 1).peak > 2.5 * at('lengths', 1).before,
  },
  stalls: {
    itl: (at) => rise(at('itl', 1)) > 3 && rise(at('itl')) < 1.6,
    lengths: (at) => rise(at('lengths')) > 1.5,
  },
  limit: {
    errors: (at) => at('errors').now > 3 && at('errors', 1).peak === 0,
    balance: (at) => at('balance').peak === 16 && at('balance').now > 14,
    connections: (at) => at('connections').peak <= 48 && at('connections').now > 38,
    queue: (at) => at('queue').peak <= 48 && at('queue').now > 38 && at('queue', 1).peak < 5,
    phases: (at) => at('phases').peak < 10,
    ttft: (at) => at('ttft', 1).peak < 500,
  },
  retries: {
    traffic: (at) => at('traffic').now > 2.5 * at('traffic', 1).now && rise(at('traffic', 1)) < 1.2,
  },
  abandoned: { connections: (at) => at('connections').now > 1.5 * at('connections', 1).now },
  prefixes: { hits: (at) => rise(at('hits')) < 0.6 },
  clocks: {
    clocks: (at) => rise(at('clocks')) < 0.5,
    balance: (at) => at('balance').now > 15 * at('balance', 1).now && rise(at('balance', 1)) < 1.4,
  },
  late: {
    replicas: (at) =>
      spells(
        at('replicas').values.map((paid, i) => paid - at('replicas', 1).values[i]),
        (starting) => starting > 0,
      ) === 2,
    traffic: (at) => spells(at('traffic', 1).values, (rate) => rate > 40) === 2,
  },
};

/** Each cause's sign, as the feedback words it. */
const SIGNS = {
  traffic: (at) => rise(at('traffic', 1)) > 1.5 && min(at('queue', 1).values.slice(-16)) > 100,
  memory: (at) => Object.values(EVIDENCE.memory).every((shows) => shows(at)),
  stalls: (at) => EVIDENCE.stalls.itl(at) && EVIDENCE.stalls.lengths(at),
  limit: (at) => at('errors').now > 3 && at('queue', 1).now < 5 && at('ttft', 1).now < 500,
  retries: EVIDENCE.retries.traffic,
  abandoned: EVIDENCE.abandoned.connections,
  prefixes: (at) => EVIDENCE.prefixes.hits(at) && Math.abs(rise(at('traffic', 1)) - 1) < 0.1,
  clocks: (at) => EVIDENCE.clocks.clocks(at) && !isEven(at),
  late: (at) =>
    at('queue', 1).values.some(
      (waiting, i) => waiting > 500 && at('replicas').values[i] > at('replicas', 1).values[i],
    ),
};

const errorShare = (at) => (at('errors').now + at('errors', 1).now) / at('traffic').now;
const PAGES = {
  'SlowFirstToken: p99 over 2 s': (at) => min(at('ttft', 1).values.slice(-4)) > 2000,
  'SlowFirstToken: p99 over 2 s, for the second time in ten minutes': (at) =>
    spells(at('ttft', 1).values, (ms) => ms > 2000) === 2 && at('ttft', 1).values.at(-1) > 2000,
  'SlowTokens: p99 ITL over 100 ms': (at) => min(at('itl', 1).values.slice(-4)) > 100,
  'SuccessRate: under 95%': (at) => errorShare(at) > 0.05,
  'SuccessRate: under 50%': (at) => errorShare(at) > 0.5,
};

/** What the complaint and the debrief say that the dashboard shows. */
const STORIES = {
  'a-quiet-afternoon': (at) => at('errors', 1).now > 2 && at('queue').now > 90,
  'after-the-release': (at) =>
    rise(at('queue')) > 4 &&
    rise(at('queue')) < 6.5 &&
    at('queue').peak < (3 * 256) / 4 + 12 &&
    at('queue').now < (3 * 256) / 4,
  'every-so-often': (at) => at('replicas').values.slice(33, 38).includes(1),
  'half-past-eight': (at) => at('queue').now < 20 && errorShare(at) > 0.95,
  'it-depends-who-you-ask': (at) => at('ttft').now < 100,
  lunchtime: (at) => errorShare(at) > 0.2 && errorShare(at) < 0.35 && at('ttft', 1).peak < 500,
  'monday-morning': (at) => at('queue').now > 190 && at('itl').now < 25,
  'the-big-customer': (at) => at('itl').now < 10,
  'the-migration': (at) => at('queue').now < 20 && at('kv').now < 0.05,
};

/** The share of users answered in time that an outcome's words stand for. Any other failing fix leaves none. */
const SHARES = {
  'every-so-often': { 'admit-72': [0.5, 0.75], other: [0.35, 0.5] },
  'it-depends-who-you-ask': { 'four-replicas': [0.73, 0.77], 'admit-72': [0.8, 0.93], other: [0.64, 0.69] },
  lunchtime: {
    'four-replicas': [0.87, 0.92],
    'more-retries': [0.4, 0.65],
    autoscale: [0.2, 0.3],
    'least-load': [0.715, 0.76],
    other: [0.69, 0.74],
  },
  'monday-morning': { 'admit-72': [0.7, 0.97], 'six-replicas': [0.99, 1] },
  'after-the-release': { 'six-replicas': [0.99, 1] },
  'the-big-customer': { other: [0.98, 1] },
};

/** How many times its early level each line of a panel reaches. */
const growthOf = (at, { id, lines }) =>
  lines.map((_, line) => {
    const { values, before, peak } = at(id, line);
    const floor = id === 'kv' ? 0.01 : 0.1;
    return (peak + floor) / (Math.min(before, values[1] ?? before) + floor);
  });
const [isUp, isLevel] = [(growth) => growth > 1.5, (growth) => growth < 2.5];
const moveAlike = (these, those) =>
  these.every((growth, line) => [isUp, isLevel].some((is) => is(growth) && is(those[line])));

describe.each(drills)('$id', (drill) => {
  const { id, cause, evidence, fixes, dealt, dashboards } = drill;
  const everySeed = (holds) => expect(dashboards.map(holds)).toEqual(dashboards.map(() => true));
  const { variant } = dealt[0];
  const right = { cause, evidence: evidence[0], fix: Object.keys(fixes).find((fix) => fixes[fix].works) };

  test('the dashboard shows what the page, the complaint and the debrief say', () => {
    everySeed(PAGES[drill.page]);
    everySeed(STORIES[id]);
    if (cause !== 'late') everySeed((at) => min(at('traffic', 1).values) > 0.7 * at('traffic', 1).before);
  });

  test('the dashboard shows the sign of its own cause, and of no other', () => {
    for (const at of dashboards)
      expect(Object.keys(SIGNS).filter((each) => SIGNS[each](at))).toEqual([cause]);
  });

  test.each(evidence)('the panel %s shows the cause', (panel) => {
    expect(evidence.toSorted()).toEqual(Object.keys(EVIDENCE[cause]).sort());
    everySeed(EVIDENCE[cause][panel]);
  });

  test('a panel that is refused as evidence stays level, or moves the same way under another cause', () => {
    const others = drills.flatMap((other) => (other === drill ? [] : other.dashboards));
    const alone = variant.panels.filter((panel) => {
      const growth = growthOf(dashboards[0], panel);
      return (
        !evidence.includes(panel.id) &&
        growth.some(isUp) &&
        !others.some((at) => moveAlike(growth, growthOf(at, panel)))
      );
    });
    expect(alone.map((panel) => panel.id)).toEqual([]);
  });

  test.each(Object.keys(fixes))('the fix %s does what its outcome says', (fix) => {
    for (const each of dealt.slice(0, fixes[fix].works ? DEALS / 3 : DEALS / 6)) {
      const { checks, panels } = each.variant.tryOut(fix, true);
      const lastMinutes = (values) => values.slice((values.length * 22) / 30);
      const [asking, served] = panels[0].lines.map(({ values }) => sum(lastMinutes(values)));
      expect(JSON.stringify(checks)).not.toContain('too close');
      expect(
        checks.every(({ met }) => met),
        JSON.stringify(checks),
      ).toBe(fixes[fix].works ?? false);
      const [least, most] = fixes[fix].works
        ? [0.99, 1]
        : (SHARES[id]?.[fix] ?? SHARES[id]?.other ?? [0, 0.02]);
      expect(served / asking).toBeGreaterThanOrEqual(least);
      expect(served / asking).toBeLessThanOrEqual(most);
      // The dashboard's p99 is read from buckets, whose edge after 1 s is 2.5 s.
      if (fixes[fix].works) expect(max(panels[1].lines[1].values.slice(-32))).toBeLessThan(2500);
    }
  });

  test('a wrong try shows no panel that is evidence, even with a fix that works', () => {
    const shown = (trial) =>
      trial.panels?.map((panel) => panel.id).filter((panel) => evidence.includes(panel)) ?? [];
    expect(shown(grade(variant, { ...right, evidence: 'cpu' }))).toEqual([]);
    expect(
      shown(
        variant.tryOut(
          Object.keys(fixes).find((fix) => !fixes[fix].works),
          true,
        ),
      ),
    ).toEqual([]);
    expect(shown(variant.tryOut(right.fix, true))).toContain(evidence[0]);
  });

  test('the playground gets the trouble with the drill’s targets, and a fix that works there too', () => {
    const { url } = variant.links.find(({ text }) => text === 'Open in playground');
    const scenario = parseScenario(fromFragment(url.slice(url.indexOf('#'))));
    expect(scenario.targets).toEqual(
      id === 'the-big-customer' ? { ttftMs: 2000, itlMs: 100 } : { ttftMs: 2000 },
    );
    const lastFix = Object.keys(fixes).findLast((fix) => fixes[fix].works);
    const [before, after] = [scenario, pagedScenario(drill, scenario.seed, INCIDENT_FIXES[lastFix])].map(
      (each) => summarize(simulate(each)),
    );
    if (drill.itlMs) expect([before.itlMs.p99 > 100, after.itlMs.p99 < 100]).toEqual([true, true]);
    else {
      expect(before.goodShare).toBeLessThan(0.9);
      // No set-up within the budget serves the whole of that drill's one-minute rush.
      expect(after.goodShare).toBeGreaterThan(id === 'half-past-eight' ? 0.8 : 0.98);
    }
  });
});

describe('someone who reads no chart', () => {
  const FILLER = new Set(
    'the and that have than are for with each one two can what other into from its was over'.split(' '),
  );
  const wordsOf = (text) =>
    new Set(
      (text.toLowerCase().match(/[a-z]{3,}/g) ?? [])
        .filter((word) => !FILLER.has(word))
        .map((word) => word.slice(0, 5)),
    );
  const overlap = (a, b) => wordsOf(a).intersection(wordsOf(b)).size;
  const partOf = (question, id) => question.form.parts.find((part) => part.id === id).options;
  const isRight = (drill, part, id) =>
    ({
      cause: id === drill.cause,
      evidence: drill.evidence.includes(id),
      fix: drill.fixes[id]?.works ?? false,
    })[part];

  /** How many drills it expects to get a part right in, taking the option that it scores highest. Ties are a toss. */
  const expectedRight = (part, score, deals = range(DEALS)) =>
    sum(drills, (drill) =>
      mean(deals, (nth) => {
        const { question } = drill.dealt[nth];
        const options = partOf(question, part);
        const scores = options.map((option, place) => score({ ...option, place, drill, question }));
        return mean(
          options.filter((_, i) => scores[i] === max(scores)),
          (option) => Number(isRight(drill, part, option.id)),
        );
      }),
    );
  const offeredIn = (id) => drills.filter(({ fixes }) => fixes[id]).length;

  const GUESSES = {
    'the longest': ({ text }) => text.length,
    'the shortest': ({ text }) => -text.length,
    'the panel that paged': ({ id, drill }) =>
      Number(id === (drill.itlMs ? 'itl' : drill.page.includes('FirstToken') ? 'ttft' : 'errors')),
    'the first': ({ place }) => -place,
    'the last': ({ place }) => place,
    'the one that echoes the title and the page': ({ text, drill }) =>
      overlap(text, `${drill.title} ${drill.page} ${drill.complaint}`),
  };

  // One drill in nine is the least by which a fixed rule can beat chance.
  test.each(
    ['cause', 'evidence', 'fix'].flatMap((part) => Object.keys(GUESSES).map((guess) => [part, guess])),
  )('does no better than chance at the %s by picking %s', (part, guess) =>
    expect(expectedRight(part, GUESSES[guess])).toBeLessThan(expectedRight(part, () => 0) + 1),
  );

  test('cannot get from the cause to its fix, or back, by a shared word', () => {
    for (const { cause, fixes } of drills)
      for (const [id, { works }] of Object.entries(fixes))
        if (works) expect(overlap(INCIDENT_FIXES[id].text, INCIDENT_CAUSES[cause].name), id).toBe(0);
    const byFixes = ({ text, question }) => sum(partOf(question, 'fix'), (fix) => overlap(fix.text, text));
    expect(expectedRight('cause', byFixes)).toBeLessThan(2);
  });

  test('learns nothing from one drill’s fixes about the next', () => {
    const chance = expectedRight('fix', () => 0);
    for (const sign of [1, -1])
      expect(expectedRight('fix', ({ id }) => sign * offeredIn(id))).toBeLessThan(chance + 1);
    for (const place of range(6))
      expect(expectedRight('fix', (option) => Number(option.place === place), [0])).toBeLessThan(
        drills.length / 2,
      );
    for (const { fixes } of drills)
      for (const [id, { works }] of Object.entries(fixes))
        if (works)
          expect(
            drills.some((other) => other.fixes[id] && !other.fixes[id].works),
            id,
          ).toBe(true);
  });
});

test('every drill has its own cause, states a price, and offers no new numbers', () => {
  expect(new Set(drills.map(({ cause }) => cause)).size).toBe(drills.length);
  for (const { exercise, dealt } of drills) {
    expect(dealt[0].question.prompt).toMatch(
      /at most \*\*\$12 an hour\*\*\. A replica costs an assumed \*\*\$3 an hour/,
    );
    expect(exercise.offersNewNumbers).toBe(false);
  }
});

test('the rush at half past eight needs about twice the three replicas', () => {
  const drill = drills.find(({ id }) => id === 'half-past-eight');
  for (const seed of seeds(3)) {
    const isServed = (replicas) =>
      summarize(simulate(pagedScenario(drill, seed, { server: { replicas } }))).goodShare > 0.99;
    expect([5, 7].map(isServed)).toEqual([false, true]);
  }
});
