export const BUILD_NODES = 'Node 22 (22.19 or later) or Node 24';

/** Whether Astro and its packages accept this version of Node. */
export function canBuild(version) {
  const [major, minor] = version.split('.').map(Number);
  return major >= 24 || (major === 22 && minor >= 19);
}
