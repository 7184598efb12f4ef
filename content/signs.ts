interface Case {
  id: string;
  text: string;
  /** How it shows in the readings. */
  sign: string;
}

/** The key and options for telling a case from its readings. Each choice is answered with its own sign. */
export const chooseBySign = (cases: Case[], actual: Case) => ({
  key: actual.id,
  options: cases.map(({ id, text, sign }) => ({
    id,
    text,
    feedback: id === actual.id ? `The sign is ${sign}.` : `That would show as ${sign}.`,
  })),
});
