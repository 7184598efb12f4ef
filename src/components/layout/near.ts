/** For `client:visible`: wakes an island a little before the reader reaches it. */
export const near = { rootMargin: '600px' };
