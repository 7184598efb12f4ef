/** A path from the site's root, under whatever sub-path the site was built for. */
export const href = (path: `/${string}`): string => import.meta.env.BASE_URL + path.slice(1);
