// The rules of thumb. They are optimistic: floors.ts has what the hardware allows.

// #region rules
export function prefillRuleMs(paramsB: number, promptTokens: number): number {
  return paramsB * (promptTokens / 1000);
}

export function decodeRuleMs(paramsB: number, outputTokens: number): number {
  return 0.5 * paramsB * outputTokens;
}
// #endregion

export function serviceRuleMs(paramsB: number, promptTokens: number, outputTokens: number): number {
  return prefillRuleMs(paramsB, promptTokens) + decodeRuleMs(paramsB, outputTokens);
}
