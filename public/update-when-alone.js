// A new edition deletes the old one's files, so it takes over only when no other tab could need them.
self.addEventListener('message', async ({ data, source }) => {
  if (data !== 'update') return;
  const tabs = await self.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(self.registration.scope)).length > 1)
    source.postMessage('not alone');
  else await self.skipWaiting();
});
