import { type ReactNode, useLayoutEffect, useRef } from 'react';

const [LEAST_ZOOM, MOST_ZOOM, ZOOM_STEP] = [0.4, 2.5, 0.96];
/** Below this width a figure's columns stack, which only makes it taller. */
const FIGURE_WIDTH_PX = 760;

/** Shows its child at the largest size that needs no scrolling. It does so only where its own height is set. */
export function Fitted({ children }: { children: ReactNode }) {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const frame = ref.current!;
    const content = frame.firstElementChild as HTMLElement;
    let [zoom, room, handle] = [1, '', 0];
    function fit() {
      // Only a new window lets it grow, so that it does not pulse under a moving slider.
      if (room !== (room = `${frame.clientWidth} ${frame.clientHeight}`))
        zoom = Math.min(MOST_ZOOM, frame.clientWidth / FIGURE_WIDTH_PX);
      for (; ; zoom *= ZOOM_STEP) {
        frame.style.setProperty('--zoom', String(zoom));
        if (frame.scrollHeight <= frame.clientHeight || zoom <= LEAST_ZOOM) return;
      }
    }
    fit();
    const observer = new ResizeObserver(() => {
      cancelAnimationFrame(handle);
      handle = requestAnimationFrame(fit);
    });
    observer.observe(frame);
    observer.observe(content);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(handle);
    };
  }, []);
  return (
    <div className="fitted" ref={ref}>
      <div>{children}</div>
    </div>
  );
}
