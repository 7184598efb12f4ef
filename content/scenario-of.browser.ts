// The build has checked the course's own scenarios, so a chapter need not load the schema.
export { withDefaults as scenarioOf } from '#engine/defaults.ts';
