/** A sub-path with a slash at each end. */
export function basePathOf(setting = '') {
  // Git Bash rewrites /lab/ as C:/Program Files/Git/lab/.
  if (!/^[\w./~-]*$/.test(setting.trim()) || /(^|\/)\.+(\/|$)/.test(setting.trim())) {
    throw new Error(
      `BASE_PATH is "${setting}". Give a path of letters, digits and - _ . ~, such as team/lab. In Git Bash, leave off the first slash.`,
    );
  }
  return `/${setting.trim()}/`.replace(/\/+/g, '/');
}

export const base = basePathOf(process.env.BASE_PATH);
