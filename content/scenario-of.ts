// For the course's own scenarios. The build and the tests check each; package.json gives browsers the unchecked twin.
export { parseScenario as scenarioOf } from '#engine/scenario.ts';
