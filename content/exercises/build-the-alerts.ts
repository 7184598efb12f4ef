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
import { formatMs, listed } from '#text/format.ts';
import { forPanel, PANEL_FORMATS } from '#text/panel.ts';
import { EVERY_SECONDS, replayOf, scoreRules } from '../alert-replay.ts';
import { picker } from '../controls.ts';
import { dealUntil } from '../dealing.ts';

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
/** The longer the blips, the longer a rule must wait, and the later it may page. All in seconds. */
const PACES = [
  { rushSeconds: 12, dipSeconds: 15, deadlines: [120, 135], queueFor: 60, clockFor: 30 },
  { rushSeconds: 20, dipSeconds: 45, deadlines: [210, 240, 270], queueFor: 120, clockFor: 60 },
  { rushSeconds: 90, dipSeconds: 180, deadlines: [390, 420, 450], queueFor: 300, clockFor: 300 },
];
const SERVER_IDS = Object.keys(SERVERS) as ServerId[];

const formatSeconds = (seconds: number) => formatMs(1000 * seconds);

const rulesOf = (settings: Settings): Rule[] =>
  IDS.filter((id) => settings[id] > 0).map((signal) => ({
    signal,
    threshold: THRESHOLDS[signal][settings[signal] - 1],
    forSeconds: FOR_SECONDS[settings[`${signal}For`]],
  }));

export default {
  title: 'Build the alerts',
  revision: 3,
  rubric: ['rigour', 'tradeoffs'],
  variant(dice) {
    const { deadlines, queueFor, clockFor, ...blipLengths } = dice.pick(PACES);
    const deadlineSeconds = dice.pick(deadlines);
    const shape = { ...blipLengths, incidentSeconds: deadlineSeconds + 120, blips: dice.pick([2, 3, 4]) };
    const none = Object.fromEntries(
      IDS.flatMap((id) => [
        [id, 0],
        [`${id}For`, 0],
      ]),
    );
    const reference = {
      ...none,
      waiting: 2,
      waitingFor: FOR_SECONDS.indexOf(queueFor),
      clock: 2,
      clockFor: FOR_SECONDS.indexOf(clockFor),
    };
    // Now and then a queue is slow to form, and no rule could both wait out the blips and page in time.
    const fairReplay = () =>
      dealUntil(
        () => replayOf(shape, dice.seed()),
        (replay) => {
          const { detections, falsePages } = scoreRules(rulesOf(reference), replay);
          return falsePages === 0 && detections.every(({ delaySeconds }) => delaySeconds <= deadlineSeconds);
        },
      );
    const replays = { practice: fairReplay(), unseen: fairReplay() };

    return {
      kind: 'alert',
      prompt: `This replay has three real incidents, which are shaded, and ${shape.blips} blips: painful, but over before a person could act. Write rules that page within **${formatSeconds(deadlineSeconds)}** of each incident, and **never otherwise**. Red marks show when a rule fires. You are graded on a replay like it that you have not seen.`,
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
            FOR_SECONDS.map((seconds) => (seconds ? formatSeconds(seconds) : 'an instant')),
          ),
        ];
      }),
      practiceLabel: 'One simulated practice replay',
      check(settings, traffic) {
        const { detections, falsePages } = scoreRules(rulesOf(settings), replays[traffic]);
        const caught = detections.filter(({ delaySeconds }) => Number.isFinite(delaySeconds));
        const missed = listed(detections.filter((each) => !caught.includes(each)).map(({ name }) => name));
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
              ? `${formatSeconds(slowest.delaySeconds)}, for ${slowest.name}`
              : 'nothing was detected',
            target: `at most ${formatSeconds(deadlineSeconds)}`,
            met: slowest !== undefined && slowest.delaySeconds <= deadlineSeconds,
            advice: 'A rule waits too long, or its threshold is reached too late.',
          },
        ];
      },
      exhibit(settings) {
        const { values, incidents } = replays.practice;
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
        { ...reference, waitingFor: reference.waitingFor + 1 },
        { ...reference, gpu: 2 },
      ],
      hints: [
        'Turn each rule on alone, to see which incidents its signal can see.',
        'No single signal sees all three. One is about the card.',
        `The blips last up to ${formatSeconds(shape.dipSeconds)}, and a rush leaves a queue behind it.`,
      ],
      solution: `**More than 10 waiting for ${formatSeconds(queueFor)}, and a clock under 75% of its best for ${formatSeconds(clockFor)}.** The queue catches both the extra traffic and the full cache, and no blip keeps it up for that long. Throttling slows answers without forming a queue, so it needs its own rule, and a share of the card’s best clock suits any card.`,
    };
  },
} satisfies Exercise;
