import { useEffect, useState } from 'react';
import type { Offer } from '#grading/credit.ts';
import type { Question } from '#grading/question.ts';
import { type Place, REMEMBERED_DAYS } from '#progress/history.ts';
import { plainOfferOf } from '#progress/sitting.ts';
import { ledgerOf, movesIn, onExercises, standingOf, triesOf } from '#progress/standing.ts';
import { formatPercent } from '#text/format.ts';
import { useProgress } from '../progress/use-progress.ts';
import { sittingFor } from './deal-fresh.ts';

type Words = [headline: string, why: string];

const [COUNTS, PRACTICE] = ['This try counts.', 'This try will not count.'];

function describe(offer: Offer, offersNewNumbers: boolean, isInRun: boolean): Words {
  const road = offersNewNumbers
    ? 'To solve the exercise, press New numbers and get a short run of questions right first time.'
    : 'This exercise has no new numbers, so what is left is practice.';
  switch (offer.reason) {
    case 'first':
      return [
        COUNTS,
        offersNewNumbers
          ? 'Only your first answer to a question does. Hints are free.'
          : 'It is the only one that will, since this exercise has no new numbers. Hints are free, but opening the solution gives the try up.',
      ];
    case 'self-scored':
      return [COUNTS, 'You score it yourself, and may try again until you open the solution.'];
    case 'run':
      return [
        COUNTS,
        `After a miss or a look at the solution, it takes ${offer.needed} new questions in a row, each right first time, to rule out luck. This is number ${offer.done + 1}. Skipping it starts the run again.`,
      ];
    case 'answered':
      return isInRun
        ? [
            'That answer counted.',
            'Press New numbers for the next in your run. More tries at this one are practice.',
          ]
        : ['More tries at this question will not count.', `Feedback points to its answer. ${road}`];
    case 'solution':
      return [PRACTICE, `You have opened the solution. ${road}`];
    case 'missed':
    case 'seen': {
      const worth = offer.terms!.worth;
      const why =
        offer.reason === 'seen'
          ? 'The answer to this question has already been shown in this browser'
          : 'You have missed this exercise before';
      if (worth === 1) return [COUNTS, `${why}, but only after the exercise was solved.`];
      if (worth > 0)
        return [
          `This try can earn ${formatPercent(worth)} at most.`,
          `${why}, and that is what was earned then.`,
        ];
      return [
        PRACTICE,
        `${why}. ${offersNewNumbers ? `New numbers will look for one that has not. If none is left, each counts again ${REMEMBERED_DAYS} days after you last answered it.` : road}`,
      ];
    }
  }
}

function describeMastery(offer: Offer): string {
  if (offer.terms?.worth !== 0) return 'A right first answer here counts towards mastery.';
  return offer.reason === 'run'
    ? `Since your last miss, mastery waits for ${offer.needed} right first answers in a row. This is number ${offer.done + 1}.`
    : 'More tries at this question are practice.';
}

function useOffer({ id, recordAs }: Place, question: Question): Offer | undefined {
  const { entries } = useProgress();
  const plain = plainOfferOf(entries, { id, recordAs }, question);
  const asked = plain ? undefined : `${question.seed}/${movesIn(onExercises(entries)).length}`;
  const [worked, setWorked] = useState<{ asked: string; offer: Offer }>();
  useEffect(() => {
    if (!asked) return;
    let isWanted = true;
    // A worker that fails says so when the answer is checked.
    sittingFor({ id, recordAs })
      .offer(question)
      .then(
        (offer) => isWanted && setWorked({ asked, offer }),
        () => {},
      );
    return () => void (isWanted = false);
  }, [id, recordAs, question, asked]);
  return plain ?? (worked && worked.asked === asked ? worked.offer : undefined);
}

/** Says whether the next try counts, and why. */
export function OfferNote({ place, question }: { place: Place; question: Question }) {
  const { entries } = useProgress();
  const offer = useOffer(place, question);
  const tries = triesOf(entries, place.recordAs);
  const isInRun = tries.some(({ seed, isFresh, isMiss }) => seed === question.seed && isFresh && !isMiss);
  const isAssigned = ledgerOf(place.recordAs) !== place.id;

  function words(): Words {
    if (isAssigned && tries.some(({ revision }) => revision !== question.revision))
      return [
        'This exercise has changed since you worked on it.',
        'The gradebook will say so and leave it out of your totals, so more tries are practice.',
      ];
    if (!offer) return ['', 'Checking whether this try counts…'];
    if (!standingOf(entries, place.recordAs).solved)
      return describe(offer, question.offersNewNumbers, isInRun);
    return [
      'You have solved this exercise, and that stands.',
      isAssigned ? 'More tries are practice.' : describeMastery(offer),
    ];
  }
  const [headline, why] = words();
  return (
    <p className="note needs-script" data-offer={offer?.reason} aria-live="polite">
      <b>{headline}</b> {why}
    </p>
  );
}
