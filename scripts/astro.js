// Astro's command, with its usage reports off. No one way of setting a variable works in every shell.
process.env.ASTRO_TELEMETRY_DISABLED = '1';
await import('../node_modules/astro/bin/astro.mjs');
