import { max } from 'd3-array';
import { type Panel, PANEL_FORMATS } from '#text/panel.ts';
import { countAxis, durationAxis } from './axes.ts';
import { Chart } from './Chart.tsx';
import { type Box, Boxes, Level, Line, Upright } from './marks.tsx';

export function PanelChart({ panel, heightPx = 90 }: { panel: Panel; heightPx?: number }) {
  const { title, source, unit, lines, level, moment, spans, reach = 0 } = panel;
  const stepMs = 1000 * panel.stepSeconds;
  const format = PANEL_FORMATS[unit];
  const highest = max(lines, ({ values }) => max(values, (value) => value ?? 0)) ?? 0;
  const top = Math.max(highest, reach, 1.3 * (level?.value ?? 0)) || 1;
  const summary = lines.map(({ label = '', values }) => {
    const known = values.filter((value) => value !== null);
    return known.length === 0
      ? `${label} has no data`
      : `${label} starts at ${format(known[0])}, peaks at ${format(max(known)!)} and ends at ${format(known.at(-1)!)}`;
  });
  const shaded = (isThin: boolean) =>
    spans!
      .filter((span) => span.isThin === isThin)
      .map((span): Box => [1000 * span.fromSeconds, 1000 * span.toSeconds, 0, top * (isThin ? 0.15 : 3)]);
  return (
    <div data-panel={panel.id}>
      <Chart
        x={durationAxis(stepMs * lines[0].values.length, 4.5)}
        y={
          unit === 'ms'
            ? durationAxis(1.08 * top, 3.5)
            : countAxis(1.03 * top, format, 3, unit === 'share' ? 1.03 : Infinity)
        }
        heightPx={heightPx}
        description={`${title}: ${summary.join('; ')}.`}
        title={
          <>
            {title}
            <span className="row key">
              {lines.map(
                ({ label, idea }) =>
                  label && (
                    <span key={label} className="idea" data-idea={idea}>
                      {label}
                    </span>
                  ),
              )}
            </span>
          </>
        }
      >
        {spans && <Boxes boxes={shaded(false)} idea="muted" opacity={0.2} />}
        {lines.map(({ idea, values }, i) => (
          <Line key={i} idea={idea} points={values.map((value, at) => [(at + 1) * stepMs, value])} />
        ))}
        {spans && <Boxes boxes={shaded(true)} idea="fail" />}
        {level && <Level y={level.value} label={level.label} end="left" />}
        {moment && <Upright x={1000 * moment.seconds} label={moment.label} />}
      </Chart>
      {source && <code className="note query">{source}</code>}
    </div>
  );
}

export function Panels({ panels, heightPx }: { panels: Panel[]; heightPx?: number }) {
  return (
    <div className="columns panels">
      {panels.map((panel) => (
        <PanelChart key={panel.id} panel={panel} heightPx={heightPx} />
      ))}
    </div>
  );
}
