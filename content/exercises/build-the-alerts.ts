import { greatest } from 'd3-array';
import {
  alertSignal,
  type AlertSignalId,
  exportNotes,
  firings,
  type Rule,
  rulesFile,
} from '#engine/telemetry/alerts.ts';
import { type ServerId, SERVERS } from '#engine/telemetry/names.ts';
import type { Exercise, Settings } from '#grading/exercise.ts';
import { formatMs } from '#text/format.ts';
import { forPanel, PANEL_FORMATS } from '#text/panel.ts';
import { EVERY_SECONDS, replayOf, scoreRules } from '../alert-replay.ts';
import { picker } from '../controls.ts';

const THRESHOLDS: Record<AlertSignalId, number[]> = {
  gpu: [0.7, 0.9, 0.99],
  ttft: [200, 500, 2000, 10_000],
  waiting: [1, 10, 50, 500],
  kv: [0.2, 0.5, 0.8, 0.95],
  preemptions: [0.01, 0.5, 5],
  clock: [0.95, 0.75, 0.5],
};
const IDS = Object.keys(THRESHOLDS) as AlertSignalId[];
const FOR_SECONDS = [0, 30, 60, 120, 300, 600];
const SLOWEST_SECONDS = 240;
const SERVER_IDS = Object.keys(SERVERS) as ServerId[];

const rulesOf = (settings: Settings): Rule[] =>
  IDS.filter((id) => settings[id] > 0).map((signal) => ({
    signal,
    threshold: THRESHOLDS[signal][settings[signal] - 1],
    forSeconds: FOR_SECONDS[settings[`${signal}For`]],
  }));

export default {
  title: 'Build the alerts',
  revision: 2,
  // Each seed shuffles the replay, but the same rules catch it.
  offersNewNumbers: false,
  rubric: ['rigour', 'tradeoffs'],
  variant(dice) {
    const seeds = { practice: dice.seed(), unseen: dice.seed() };
    const replays: Partial<Record<keyof typeof seeds, ReturnType<typeof replayOf>>> = {};
    const replay = (traffic: keyof typeof seeds) => (replays[traffic] ??= replayOf(seeds[traffic]));
    const none = Object.fromEntries(
      IDS.flatMap((id) => [
        [id, 0],
        [`${id}For`, 0],
      ]),
    );
    const reference = { ...none, waiting: 2, waitingFor: 3, clock: 2, clockFor: 2 };

    return {
      kind: 'alert',
      prompt:
        'This replay has three real incidents, which are shaded, and some blips: painful, but over before a person could act. Write rules that page within **four minutes** of each incident, and **never otherwise**. Red marks show when a rule fires. You are graded on a replay that you have not seen.',
      controls: IDS.flatMap((id) => {
        const { label, unit, isFloor } = alertSignal(id);
        const names = [
          'no rule',
          ...THRESHOLDS[id].map((value) => `${isFloor ? 'under' : 'over'} ${PANEL_FORMATS[unit](value)}`),
        ];
        return [
          picker(id, label, names, names[id === 'gpu' ? 2 : 0]),
          picker(
            `${id}For`,
            `${label}: for`,
            FOR_SECONDS.map((seconds) => (seconds ? formatMs(1000 * seconds) : 'an instant')),
          ),
        ];
      }),
      practiceLabel: 'One simulated practice replay',
      check(settings, traffic) {
        const { detections, falsePages } = scoreRules(rulesOf(settings), replay(traffic));
        const caught = detections.filter(({ delaySeconds }) => Number.isFinite(delaySeconds));
        const missed = new Intl.ListFormat('en-GB').format(
          detections.filter((each) => !caught.includes(each)).map(({ name }) => name),
        );
        const slowest = greatest(caught, ({ delaySeconds }) => delaySeconds);
        return [
          {
            label: 'Incidents caught',
            measured: `${caught.length} of ${detections.length}${missed && `, missing ${missed}`}`,
            target: 'the goal is every one',
            met: !missed,
            advice: `No rule began to fire during ${missed}. Find a signal that moves then, and not otherwise.`,
          },
          {
            label: 'False pages',
            measured: `${falsePages}`,
            target: 'the goal is none',
            met: falsePages === 0,
            advice:
              'A rule fired outside the incidents. Either its threshold is passed on an ordinary day, or it does not wait for blips to end.',
          },
          {
            label: 'Slowest to detect',
            measured: slowest
              ? `${formatMs(1000 * slowest.delaySeconds)}, for ${slowest.name}`
              : 'nothing was detected',
            target: `at most ${formatMs(1000 * SLOWEST_SECONDS)}`,
            met: slowest !== undefined && slowest.delaySeconds <= SLOWEST_SECONDS,
            advice: 'A rule waits too long, or its threshold is reached too late.',
          },
        ];
      },
      exhibit(settings) {
        const { values, incidents } = replay('practice');
        const rules = rulesOf(settings);
        return {
          panels: rules.map((rule) => ({
            id: rule.signal,
            title: alertSignal(rule.signal).label,
            unit: alertSignal(rule.signal).unit,
            stepSeconds: EVERY_SECONDS,
            lines: [{ idea: 'ink', values: values[rule.signal].map(forPanel) }],
            level: { value: rule.threshold, label: '' },
            spans: [
              ...incidents.map(({ fromSeconds, toSeconds }) => ({ fromSeconds, toSeconds, isThin: false })),
              ...firings(rule, values[rule.signal], EVERY_SECONDS).map(([fromSeconds, toSeconds]) => ({
                fromSeconds,
                toSeconds,
                isThin: true,
              })),
            ],
          })),
          files:
            rules.length > 0
              ? SERVER_IDS.map((server) => ({
                  label: SERVERS[server],
                  name: `${server}-alerts.yml`,
                  text: rulesFile(rules, server) ?? '',
                }))
              : [],
          notes: SERVER_IDS.flatMap((server) => exportNotes(rules, server)),
        };
      },
      reference,
      mistakes: [
        { ...reference, waitingFor: 0 },
        { ...reference, clockFor: 0 },
        { ...reference, clock: 0 },
        { ...reference, waitingFor: 4 },
        { ...reference, gpu: 2 },
      ],
      hints: [
        'Turn each rule on alone, to see which incidents its signal can see.',
        'No single signal sees all three. One is about the card.',
        'The blips last under a minute, and their queues a little longer.',
      ],
      solution:
        '**More than 10 waiting for 2 minutes, and a clock under 75% of its best for 1 minute.** The queue catches both the extra traffic and the full cache, and no blip keeps it up for that long. Throttling slows answers without forming a queue, so it needs its own rule, and a share of the card’s best clock suits any card. Rules on TTFT or the cache can do the queue’s job too.',
    };
  },
} satisfies Exercise;
