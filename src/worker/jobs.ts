import { proxy } from 'comlink';
import { callWorker } from './client.ts';
import type { Jobs } from './worker.ts';

type Remote<Module> = {
  [Name in keyof Module]: Module[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

/** A module's functions, run in the worker. A callback among the arguments is called back on the page. */
export const jobsOf = <Module extends keyof Jobs>(module: Module) =>
  new Proxy({} as Remote<Jobs[Module]>, {
    get:
      (_, name: string) =>
      (...args: unknown[]) =>
        callWorker((api) =>
          api.job(module, name, ...args.map((arg) => (typeof arg === 'function' ? proxy(arg) : arg))),
        ),
  });
