/** Every drill offers all of these, so the list gives nothing away. Each sign shows in one drill alone. */
export const INCIDENT_CAUSES = {
  traffic: {
    name: 'More users than the fleet can serve',
    sign: 'first tries rising and staying up, with a queue that grows behind a full batch',
  },
  memory: {
    name: 'Longer answers have filled the KV cache',
    sign: 'longer answers, a cache that stays full, and steady preemptions',
  },
  stalls: {
    name: 'Long prompts are stalling other streams',
    sign: 'longer prompts, and a p99 ITL that leaps while its median barely moves',
  },
  limit: {
    name: 'A concurrency limit set below what the servers can do',
    sign: 'refusals beside an empty queue and a good TTFT',
  },
  retries: {
    name: 'Retries are keeping an old overload alive',
    sign: 'attempts far above first tries, which are back to normal',
  },
  abandoned: {
    name: 'Servers are working for clients that have left',
    sign: 'more requests on the servers than there are clients connected',
  },
  prefixes: {
    name: 'Shared prefixes are no longer found in the cache',
    sign: 'a fall in the prefix hit rate, with the same traffic',
  },
  clocks: { name: 'One GPU is running slow', sign: 'one replica far busier than the rest, and a low clock' },
  late: {
    name: 'Extra capacity arrives after each rush is over',
    sign: 'replicas paid for but not yet serving while the queue is long',
  },
};

export type IncidentCause = keyof typeof INCIDENT_CAUSES;
