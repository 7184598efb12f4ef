import { useEffect, useRef, useState } from 'react';

/** Where the reader stopped the clock is one of the figure's controls. This is its opening value. */
export const UNPAUSED = { pausedAtMs: null as number | null };

/** A clock for an animation. It runs only while the element given `ref` is on screen. */
export function usePlayback(
  { value: pausedAtMs, onChange: pauseAt }: { value: number | null; onChange(ms: number | null): void },
  endMs: number,
  openingMs: number,
  { autoplay = false } = {},
) {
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

  const timeMs = Math.min(pausedAtMs ?? clockMs, endMs);
  const isPlaying = Boolean(wantsToPlay) && pausedAtMs === null && timeMs < endMs;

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
    pauseAt(null);
  };

  return {
    ref,
    timeMs,
    endMs,
    isPlaying,
    toggle: () => (isPlaying ? pauseAt(timeMs) : playFrom(timeMs < endMs ? timeMs : 0)),
    seek: pauseAt,
  };
}
