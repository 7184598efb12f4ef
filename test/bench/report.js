import { median } from 'd3-array';

/** The median CPU time of five runs, after one to warm up, with the last result. */
export function timeCpu(work) {
  let result = work();
  const seconds = Array.from({ length: 5 }, () => {
    const before = process.cpuUsage();
    result = work();
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1e6;
  });
  return { seconds: median(seconds), result };
}

export const whole = (value) => Math.round(value).toLocaleString('en-US');

export function report(label, text, isMet) {
  console.log(`  ${isMet === undefined ? '    ' : isMet ? 'ok  ' : 'MISS'} ${label.padEnd(30)} ${text}`);
  if (isMet === false) process.exitCode = 1;
}
