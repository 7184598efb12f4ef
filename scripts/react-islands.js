import react from '@astrojs/react';

const clientEntrypoint = '#components/kept/island-client.tsx';

/** Astro's React integration, with our own code to wake an island. */
export function reactIslands() {
  const integration = react();
  const setUp = integration.hooks['astro:config:setup'];
  integration.hooks['astro:config:setup'] = (astro) =>
    setUp({ ...astro, addRenderer: (renderer) => astro.addRenderer({ ...renderer, clientEntrypoint }) });
  return integration;
}
