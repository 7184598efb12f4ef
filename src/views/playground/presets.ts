import { BOT_SERVER } from '#content/bot-scenarios.ts';
import type { Lab } from './lab.ts';

export const PRESET_LABS: Record<string, Lab> = {
  'Chat on an 8B model': {
    scenario: {
      traffic: { kind: 'open', preset: 'chat', rate: 10, seconds: 300 },
      server: BOT_SERVER,
      targets: { ttftMs: 1000, itlMs: 50 },
    },
  },
  'Chat on a 70B model': {
    scenario: {
      traffic: { kind: 'open', preset: 'chat', rate: 4, seconds: 600 },
      server: { ...BOT_SERVER, model: 'llama-3.1-70b', gpuCount: 4, weights: 'fp8' },
      targets: { ttftMs: 2000, itlMs: 100 },
    },
  },
  'Code completion': {
    scenario: {
      traffic: { kind: 'open', preset: 'code', rate: 8, seconds: 300, arrivals: 'bursty' },
      server: { ...BOT_SERVER, model: 'qwen2.5-7b' },
      targets: { e2eMs: 3000 },
    },
  },
  'Long context': {
    scenario: {
      traffic: { kind: 'open', preset: 'long-context', rate: 1, seconds: 2000 },
      server: { ...BOT_SERVER, gpu: 'h200', kvCache: 'fp8' },
      targets: { ttftMs: 15_000, tpotMs: 100 },
    },
  },
  'The support bot': {
    scenario: {
      traffic: { kind: 'open', promptTokens: 1500, outputTokens: 200, rate: 6, seconds: 400 },
      server: BOT_SERVER,
      targets: { e2eMs: 2000 },
    },
  },
};
