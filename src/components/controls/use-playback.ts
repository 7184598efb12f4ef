import { useEffect, useRef, useState } from 'react';

/** A clock for an animation. It runs only while the element given `ref` is on screen. */
export function usePlayback(endMs: number, openingMs: number, { autoplay = false } = {}) {
  const ref = useRef<HTMLElement>(null);
  const [clockMs, setClockMs] = useState(openingMs);
  const [wantsToPlay, setWantsToPlay] = useState<boolean>();
  const [isVisible, setVisible] = useState(false);

  useEffect(() => {
    const observer = new IntersectionObserver(
      (entries) => {
        setVisible(entries.at(-1)!.isIntersecting);
        setWantsToPlay(
          (chosen) => chosen ?? (autoplay && !matchMedia('(prefers-reduced-motion: reduce)').matches),
        );
      },
      { threshold: 0.3 },
    );
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, [autoplay]);

  const isPlaying = Boolean(wantsToPlay) && clockMs < endMs;

  useEffect(() => {
    if (!isPlaying || !isVisible) return;
    let lastMs: number | undefined;
    let handle = requestAnimationFrame(function tick(nowMs) {
      // A background tab gets no frames; do not leap ahead on its return.
      const elapsedMs = Math.min(100, nowMs - (lastMs ?? nowMs));
      lastMs = nowMs;
      setClockMs((ms) => ms + elapsedMs);
      handle = requestAnimationFrame(tick);
    });
    return () => cancelAnimationFrame(handle);
  }, [isPlaying, isVisible]);

  const playFrom = (ms: number) => {
    setClockMs(ms);
    setWantsToPlay(true);
  };

  return {
    ref,
    timeMs: Math.min(clockMs, endMs),
    endMs,
    isPlaying,
    toggle: () => (isPlaying ? setWantsToPlay(false) : playFrom(clockMs < endMs ? clockMs : 0)),
    seek(ms: number) {
      setClockMs(ms);
      setWantsToPlay(false);
    },
  };
}
