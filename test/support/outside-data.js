import { existsSync } from 'node:fs';
import { resolve } from 'node:path';

// Other people's data is not part of the repository. Tests that need it skip when it is absent.
const LANDMARKS = ['real-files/trace-summaries.json', 'published/serving.csv'];

/** The data's folder, if there is one. A folder that only has the usual name is not it. */
export function findOutsideData(named, usual) {
  const folder = resolve(named || usual);
  const missing = LANDMARKS.find((path) => !existsSync(resolve(folder, path)));
  if (missing && named) throw new Error(`OUTSIDE_DATA is ${named}, which has no ${missing}.`);
  return missing ? undefined : folder;
}

const FOLDER = findOutsideData(process.env.OUTSIDE_DATA, '../shared');

export const hasOutsideData = FOLDER !== undefined;
export const outsideFile = (path) => resolve(FOLDER ?? '', path);
