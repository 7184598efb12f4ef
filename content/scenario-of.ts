import { withDefaults } from '#engine/defaults.ts';
import { parseScenario } from '#engine/scenario.ts';

/** For the course's own scenarios. The build and the tests check them, so pages need not load the schema. */
export const scenarioOf: typeof withDefaults = import.meta.env.SSR ? parseScenario : withDefaults;
