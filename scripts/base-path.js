/** BASE_PATH with a slash at each end. */
export const base = `/${process.env.BASE_PATH ?? ''}/`.replace(/\/+/g, '/');
