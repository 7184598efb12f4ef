import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

// Other people's data is not part of the repository. Tests that need it skip when it is absent.
const FOLDER = resolve(process.env.OUTSIDE_DATA ?? '../shared');

export const hasOutsideData = existsSync(FOLDER);
export const outsideFile = (path) => resolve(FOLDER, path);
