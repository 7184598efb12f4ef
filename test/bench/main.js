// `npm run bench` runs every section; `npm run bench -- slots widgets` runs some.
import { cpus } from 'node:os';

const SECTIONS = ['slots', 'steps', 'imports', 'widgets'];
const asked = process.argv.slice(2);

console.log(`${cpus()[0].model}, Node ${process.version}`);
for (const section of asked.length > 0 ? asked : SECTIONS) await import(`./${section}.js`);
