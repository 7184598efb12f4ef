import { CAUSES } from '#content/causes.ts';
import { type Cause, itlCause, type Symptoms, ttftCause } from '#engine/napkin/diagnosis.ts';
import { type Doubt, type Reading, readBoxes, READINGS, type Texts } from './tree-readings.ts';

/** A budget's side of the tree. Its `fork` leads to `plain`, or on to the cache and one of `byCache`. */
interface Side {
  name: string;
  tail: Reading;
  budget: Reading;
  fork: Reading;
  plain: Cause;
  byCache: Cause[];
  causeOf(symptoms: Symptoms): Cause;
}

const SIDES: Side[] = [
  {
    name: 'TTFT',
    tail: 'ttftMs',
    budget: 'ttftBudgetMs',
    fork: 'queueMs',
    plain: 'prefill',
    byCache: ['memory', 'capacity'],
    causeOf: ttftCause,
  },
  {
    name: 'ITL',
    tail: 'itlMs',
    budget: 'itlBudgetMs',
    fork: 'itlMedianMs',
    plain: 'decode',
    byCache: ['preemption', 'stall'],
    causeOf: itlCause,
  },
];

interface Walk {
  isJudged: boolean;
  /** The causes that a missed budget may still have. */
  possible: Cause[];
  /** The readings that would take it further. */
  needs: Reading[];
}

function walk({ tail, budget, fork, plain, byCache, causeOf }: Side, now: Symptoms): Walk {
  const isUnknown = (id: Reading) => Number.isNaN(now[id]);
  const needs = [tail, budget].filter(isUnknown);
  if (needs.length > 0 || now[tail] <= now[budget])
    return { isJudged: needs.length === 0, possible: [], needs };
  if (isUnknown(fork)) return { isJudged: true, possible: [plain, ...byCache], needs: [fork] };
  const cause = causeOf(now);
  return cause !== plain && isUnknown('peakKvPercent')
    ? { isJudged: true, possible: byCache, needs: ['peakKvPercent'] }
    : { isJudged: true, possible: [cause], needs: [] };
}

function describeWalk(name: string, { isJudged, possible, needs }: Walk, doubts: Doubt[]): string {
  if (needs.length === 0) {
    return possible.length === 0
      ? `${name} is within budget.`
      : `${name} is over budget, and these readings point to ${CAUSES[possible[0]].name.toLowerCase()}.`;
  }
  const isDoubted = (id: Reading) => doubts.some(({ about }) => about.includes(id));
  const ask = (verb: string, ids: Reading[]) =>
    ids.length > 0 ? [`${verb} ${ids.map((id) => `“${READINGS[id].name}”`).join(' and ')}`] : [];
  const asks = [
    ...ask('check', needs.filter(isDoubted)),
    ...ask(
      'fill in',
      needs.filter((id) => !isDoubted(id)),
    ),
  ].join(' and ');
  return isJudged ? `${name} is over budget: ${asks} to find out why.` : `To judge ${name}, ${asks}.`;
}

/** Each budget is walked as far as its readings go, and no further. */
export function walkTree(texts: Texts): { possible: Cause[][]; doubts: Doubt[]; finding: string } {
  const { symptoms, doubts } = readBoxes(texts);
  const walks = SIDES.map((side) => walk(side, symptoms));
  const finding = walks.every(({ isJudged, possible }) => isJudged && possible.length === 0)
    ? 'Both budgets hold. If people still complain, look before the server: network, retrieval and retries.'
    : walks.map((each, i) => describeWalk(SIDES[i].name, each, doubts)).join(' ');
  return { possible: walks.map(({ possible }) => possible), doubts, finding };
}
