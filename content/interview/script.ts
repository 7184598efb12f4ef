export const INTERVIEW_MINUTES = 30;

/** Each stage has a question, and then a follow-up that depends on how it went. */
export const STAGES = [
  { name: 'Estimate', first: 'mock:total', ifRight: 'mock:batch', ifWrong: 'mock:step' },
  { name: 'Size', first: 'size-a-fleet', ifRight: 'ask:19', ifWrong: 'ask:7' },
  { name: 'Diagnose', first: 'name-the-phase', ifRight: 'cheapest-lever', ifWrong: 'ask:23' },
  { name: 'Defend', first: 'mock:defence', ifRight: 'ask:20', ifWrong: 'ask:25' },
];

/** The questions asked so far, ending with the one now open. `wasRight` is undefined for one not yet answered. */
export function questionsAsked(
  wasRight: (id: string) => boolean | undefined,
): { stage: string; id: string }[] {
  const asked = [];
  for (const { name, first, ifRight, ifWrong } of STAGES) {
    for (const id of [first, wasRight(first) ? ifRight : ifWrong]) {
      asked.push({ stage: name, id });
      if (wasRight(id) === undefined) return asked;
    }
  }
  return asked;
}
