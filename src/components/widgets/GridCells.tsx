import { useId } from 'react';
import { BOT } from '#content/bot.ts';
import { formatCount, formatMs, formatMsAgainst, formatRate } from '#text/format.ts';
import type { FrameOf, ParamsOf } from '#views/index.ts';
import { Mark } from '../charts/Mark.tsx';
import './grid.css';

type Cell = Omit<ParamsOf<'grid'>, 'seed'>;

/** From 0 at the target to 1 at a hundred times it. */
const severity = (p99Ms: number) => Math.min(1, Math.log10(p99Ms / BOT.targetP99Ms) / 2).toFixed(2);

interface Props {
  frame: FrameOf<'grid'>;
  chosen: Cell;
  onChoose(cell: Cell): void;
}

export function GridCells({ frame: { axes, cellsP99Ms }, chosen, onChoose }: Props) {
  const group = useId();

  function cellAt(cell: Cell, p99Ms: number) {
    const met = p99Ms <= BOT.targetP99Ms;
    const reading = formatMsAgainst(p99Ms, BOT.targetP99Ms);
    return (
      <td key={cell.rate}>
        <label data-met={met} style={met ? undefined : { ['--severity' as string]: severity(p99Ms) }}>
          <input
            className="unseen"
            type="radio"
            name={group}
            aria-label={`${formatCount(cell.slots, 'slot')}, ${cell.rate} QPS, ${cell.outputTokens} tokens: p99 ${reading}, ${met ? 'met' : 'missed'}`}
            checked={
              cell.slots === chosen.slots &&
              cell.rate === chosen.rate &&
              cell.outputTokens === chosen.outputTokens
            }
            onChange={() => onChoose(cell)}
          />
          {reading} {met && <Mark met />}
        </label>
      </td>
    );
  }

  return (
    <div className="columns cells">
      {axes.outputTokens.map((outputTokens, panel) => (
        <table key={outputTokens} className="panel">
          <caption>
            <b>{outputTokens}-token answers</b>{' '}
            <span className="note">{formatMs(axes.serviceMs[panel])} each</span>
          </caption>
          <thead>
            <tr>
              <td />
              {axes.rate.map((rate) => (
                <th key={rate} scope="col">
                  {formatRate(rate)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {axes.slots.map((slots, row) => (
              <tr key={slots}>
                <th scope="row">{formatCount(slots, 'slot')}</th>
                {axes.rate.map((rate, column) =>
                  cellAt({ slots, rate, outputTokens }, cellsP99Ms[panel][row][column]),
                )}
              </tr>
            ))}
          </tbody>
        </table>
      ))}
    </div>
  );
}
