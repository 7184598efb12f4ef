// A step server that handles every token and every block one at a time. It shares only the
// step-time formula with the engine, and does not speculate.
import { deploymentOf } from '#engine/server/deployment.ts';
import { StepTime } from '#engine/server/step-time.ts';

export function naiveRun({ server, traffic }) {
  const deployment = deploymentOf(server);
  const stepTime = new StepTime(deployment);
  const rows = traffic.requests.toSorted((a, b) => a[0] - b[0]);
  const all = rows.map(([arrivalMs, prompt, output, group, prefix = 0], id) => ({
    id,
    arrivalMs,
    prompt,
    group,
    output: Math.min(output, traffic.maxTokens),
    prefixBlocks: server.prefixCaching ? Math.floor(Math.min(prefix, prompt - 1) / 16) : 0,
    tokensMs: [],
    blocks: [],
    computed: 0,
    preemptions: 0,
  }));
  const limit = Math.min(
    server.maxContextTokens ?? deployment.model.contextTokens,
    16 * deployment.poolBlocks,
  );
  const isCapped = traffic.maxTokens < 10_000_000;
  for (const request of all)
    request.isRefused = request.prompt + (isCapped ? traffic.maxTokens : request.output) > limit;
  for (let replica = 0; replica < server.replicas; replica++) {
    serve(all.filter(({ id, isRefused }) => id % server.replicas === replica && !isRefused));
  }
  return all;

  function serve(future) {
    const free = Array.from({ length: deployment.poolBlocks }, () => ({ users: 0, holds: null }));
    const cached = new Map();
    const nameOf = (request, i) =>
      i < request.prefixBlocks ? `group ${request.group} ${i}` : `own ${request.id} ${i}`;
    const known = (request) => request.prompt + request.tokensMs.length;
    const waiting = [];
    let [running, batch, nowMs] = [[], [], 0];

    const missing = (request, tokens) => Math.max(0, Math.ceil(tokens / 16) - request.blocks.length);
    function allocate(request, tokens) {
      for (const block of free.splice(0, missing(request, tokens))) {
        if (cached.get(block.holds) === block) cached.delete(block.holds);
        request.blocks.push(Object.assign(block, { users: 1, holds: null }));
      }
    }
    function remember(request, fromBlock, toBlock) {
      for (let i = fromBlock; i < toBlock && server.prefixCaching; i++) {
        cached.set((request.blocks[i].holds = nameOf(request, i)), request.blocks[i]);
      }
    }
    function evict(request) {
      remember(request, request.prefixBlocks, Math.floor(request.computed / 16));
      running = running.filter((other) => other !== request);
      for (const block of request.blocks.splice(0).reverse()) if (--block.users === 0) free.push(block);
    }

    while (future.length + waiting.length + running.length > 0) {
      if (waiting.length + running.length === 0) nowMs = Math.max(nowMs, future[0].arrivalMs);
      while (future[0]?.arrivalMs <= nowMs) waiting.push(future.shift());

      const work = { tokens: 0, decodes: 0, prefills: 0, cachedTokens: 0, attentionPairs: 0 };
      const chunkOf = (request) =>
        Math.min(known(request) - request.computed, server.maxBatchedTokens - work.tokens);
      function schedule(request) {
        const chunk = chunkOf(request);
        allocate(request, request.computed + chunk);
        work.cachedTokens += request.computed;
        if (request.isDecoding) [work.tokens, work.decodes] = [work.tokens + 1, work.decodes + 1];
        else {
          [work.tokens, work.prefills] = [work.tokens + chunk, work.prefills + 1];
          work.attentionPairs += chunk * (request.computed + chunk / 2);
        }
        request.computed += chunk;
        remember(request, 0, Math.min(request.prefixBlocks, Math.floor(request.computed / 16)));
      }

      let hasPreempted = false;
      for (const request of [...running]) {
        while (
          running.includes(request) &&
          missing(request, request.computed + chunkOf(request)) > free.length
        ) {
          const victim = running.at(-1);
          evict(victim);
          victim.preemptions++;
          waiting.unshift(victim);
          hasPreempted = true;
        }
        if (running.includes(request)) schedule(request);
      }

      const wasIdle = running.length === 0;
      if (wasIdle) batch = waiting.slice(0, server.maxSeqs);
      while (waiting.length > 0 && work.tokens < server.maxBatchedTokens && (!hasPreempted || wasIdle)) {
        const [head] = waiting;
        const hasSeat = {
          vllm: running.length < server.maxSeqs,
          tgi: !wasIdle || running.length < server.maxSeqs,
          static: batch.includes(head),
        }[server.kind];
        if (!hasSeat) break;

        const hits = [];
        while (16 * (hits.length + 1) < known(head) && cached.has(nameOf(head, hits.length)))
          hits.push(cached.get(nameOf(head, hits.length)));
        const made = head.tokensMs.length;
        const tokens =
          known(head) +
          {
            vllm: 0,
            tgi: Math.min(traffic.maxTokens - made, limit - known(head), 1024) - 1,
            static: head.output - made - 1,
          }[server.kind];
        if (Math.ceil(tokens / 16) - hits.filter(({ users }) => users > 0).length > free.length) {
          batch = [];
          break;
        }
        for (const block of hits) if (block.users++ === 0) free.splice(free.indexOf(block), 1);
        Object.assign(head, {
          blocks: hits,
          computed: 16 * hits.length,
          isDecoding: false,
          startMs: head.startMs ?? nowMs,
        });
        head.stopsAt = server.kind === 'tgi' ? Math.min(head.output, made + 1024) : head.output;
        if (server.kind !== 'vllm') allocate(head, tokens);
        running.push(waiting.shift());
        schedule(head);
      }

      nowMs += stepTime.totalMs(work);
      while (future[0]?.arrivalMs < nowMs) waiting.push(future.shift());
      const decoded = running.filter(({ isDecoding }) => isDecoding).reverse();
      const prefilled = running.filter(
        (request) => !request.isDecoding && request.computed === known(request),
      );
      for (const request of [...decoded, ...prefilled]) {
        request.tokensMs.push(nowMs);
        request.isDecoding = true;
        if (request.tokensMs.length < request.stopsAt) continue;
        evict(request);
        if (request.tokensMs.length < request.output) waiting.push(request);
      }
    }
  }
}
