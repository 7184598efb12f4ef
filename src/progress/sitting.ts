// What a learner can do with an exercise, and what is recorded of it.
import { type Offer, offerFor } from '#grading/credit.ts';
import type { Answer, Verdict } from '#grading/exercise.ts';
import type { Question } from '#grading/question.ts';
import { isSameJson } from '#text/same-json.ts';
import type * as DealerJobs from '#views/class/dealer.ts';
import type { Entry } from './entry.ts';
import { historyOf, type Place, subjectOf } from './history.ts';
import { deskOf, FIRST_SEED, ledgerEntries } from './standing.ts';
import type { ProgressStore } from './store.ts';

type Dealer = typeof DealerJobs;

function situationOf(entries: Entry[], place: Place, question: Question) {
  const { tries, triesBeforeSkip, shown, earned } = historyOf(entries, place, question);
  const asked = { ...question, isSelfScored: question.form.kind === 'explain' };
  const offerGiven = (sighting: { isSeen: boolean; luck: number }) =>
    offerFor({ tries, triesBeforeSkip, question: asked, earned, ...sighting });
  const hasMissed = tries.some(({ isMiss }) => isMiss);
  const unseen = offerGiven({ isSeen: false, luck: 0.5 });
  const isPlain =
    (shown.answered.length === 0 && !hasMissed) ||
    unseen.reason === 'answered' ||
    unseen.reason === 'solution';
  return { shown, hasMissed, offerGiven, plainOffer: isPlain ? unseen : undefined };
}

/** The offer, where the record alone settles it. Otherwise earlier questions must be dealt again. */
export const plainOfferOf = (entries: Entry[], place: Place, question: Question): Offer | undefined =>
  situationOf(entries, place, question).plainOffer;

export function sittingAt(store: ProgressStore, dealer: Dealer, place: Place) {
  const entries = () => store.current().entries;
  const on = ({ revision, seed }: { revision: number; seed: number }) => ({
    exercise: place.recordAs,
    subject: subjectOf(place),
    revision,
    seed,
  });

  async function offer(question: Question): Promise<Offer> {
    const { shown, hasMissed, offerGiven, plainOffer } = situationOf(entries(), place, question);
    return plainOffer ?? offerGiven(await dealer.sightingOf(place.id, question.seed, shown, hasMissed));
  }

  return {
    offer,
    draft: (question: Question, answer: Answer) => store.record({ kind: 'draft', ...on(question), answer }),
    hint: (question: Question) => store.record({ kind: 'hint', ...on(question) }),

    async reveal(question: Question): Promise<void> {
      store.record({ kind: 'solution', ...on(question), terms: (await offer(question)).terms });
    },

    async attempt(question: Question, answer: Answer, { status, credit }: Verdict): Promise<void> {
      if (status === 'unreadable') return;
      const { terms } = await offer(question);
      const { seed, attempts } = deskOf(entries(), place.recordAs, question.revision);
      if (seed === question.seed && isSameJson(attempts.at(-1)?.answer, answer)) return;
      const { keyprint } = question;
      store.record({
        kind: 'attempt',
        ...on(question),
        answer,
        right: status === 'right',
        credit,
        keyprint,
        terms,
      });
    },

    /** Deals a question that the learner has not seen, and returns its seed, which is `from` or above. */
    async deal(from = FIRST_SEED + 1): Promise<number> {
      const outline = await dealer.outlineOf(place.id);
      const { shown } = historyOf(entries(), place, outline);
      const next = ledgerEntries(entries(), place.recordAs).reduce(
        (most, { seed }) => Math.max(most, seed + 1),
        from,
      );
      // A chapter's opening question is on its page before anything is recorded of it.
      const dealt = from === FIRST_SEED + 1 ? [FIRST_SEED, ...shown.dealt] : shown.dealt;
      const seed = await dealer.freshSeed(place.id, next, { ...shown, dealt });
      store.record({ kind: 'deal', ...on({ ...outline, seed }) });
      return seed;
    },
  };
}
