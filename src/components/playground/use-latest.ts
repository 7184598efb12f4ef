import { useEffect, useRef } from 'react';

/** For code that resumes after a job, when the value that it began with may be stale. */
export function useLatest<T>(value: T) {
  const latest = useRef(value);
  useEffect(() => void (latest.current = value), [value]);
  return latest;
}
