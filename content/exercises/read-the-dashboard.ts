import type { Exercise } from '#grading/exercise.ts';
import { dealDrill, type Drill } from '../drill.ts';
import afterTheRelease from '../incidents/after-the-release.ts';
import mondayMorning from '../incidents/monday-morning.ts';
import theBigCustomer from '../incidents/the-big-customer.ts';

/** The drills whose causes have been taught by chapter 7. */
const DRILLS: Drill[] = [mondayMorning, theBigCustomer, afterTheRelease].map(({ drill }) => drill);

export default {
  title: 'Read the dashboard',
  revision: 2,
  offersNewNumbers: false,
  rubric: ['correctness', 'tradeoffs'],
  variant: (dice) => dealDrill(dice.pick(DRILLS), dice, ['ttft', 'itl', 'queue', 'traffic', 'lengths', 'kv']),
} satisfies Exercise;
