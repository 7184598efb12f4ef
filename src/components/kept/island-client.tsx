// Astro's React client, changed so that an island keeps its `ssr` attribute until it can truly be used.
import hydrate from '@astrojs/react/client.js';
import { useEffect } from 'react';
import { useHydrated } from './use-kept.ts';

export default (island: HTMLElement) =>
  (...[Component, ...rest]: Parameters<ReturnType<typeof hydrate>>) =>
    new Promise<void>((resolve) => {
      // The second render shows what was kept, and puts every control back in step with its state.
      function Awake(props: object) {
        const isHydrated = useHydrated();
        useEffect(() => void (isHydrated && resolve()), [isHydrated]);
        return <Component {...props} />;
      }
      hydrate(island)(Awake, ...rest);
    });
