/** A step yields one token of its own, plus every draft before the first that is refused. */
export function tokensPerVerification(drafts: number, acceptance: number) {
  let [mean, meanSquare, chanceOfReaching] = [0, 0, 1];
  for (let tokens = 1; tokens <= drafts + 1; tokens++) {
    mean += chanceOfReaching;
    meanSquare += (2 * tokens - 1) * chanceOfReaching;
    chanceOfReaching *= acceptance;
  }
  return { mean, variance: Math.max(0, meanSquare - mean * mean) };
}
