import { launchCommand } from '#advice/launch/launch-command.ts';
import { type ServerId, SERVERS } from '#engine/telemetry/names.ts';
import type { FrameOf } from '#views/index.ts';
import { describeServer, describeTargets, describeTraffic } from '#views/playground/describe.ts';
import type { Lab } from '#views/playground/lab.ts';
import { markdownOf } from '#views/playground/markdown.ts';
import { jobsOf } from '#worker/jobs.ts';
import { CopyButton } from '../controls/CopyButton.tsx';
import { Segmented } from '../controls/Segmented.tsx';
import { useKept } from '../kept/use-kept.ts';
import { download } from '../layout/download.ts';
import { href } from '../layout/href.ts';
import { describeYield, latencyRows, verdictWithLever } from './result-rows.ts';

const files = jobsOf('files');
const linkTo = (fragment: string) => location.origin + href('/playground/') + fragment;

export function TakeAway({ lab, frame }: { lab: Lab; frame: FrameOf<'explore'> }) {
  const { fragment, filled, summary } = frame;
  const [chosen, setFlavour] = useKept<ServerId | null>('playground/launch-for', null);
  const flavour = chosen ?? (filled.server.kind === 'tgi' ? 'tgi' : 'vllm');
  const save = (label: string, name: string, text: () => string | Promise<string>) => (
    <button type="button" className="button" onClick={async () => download(name, await text())}>
      {label}
    </button>
  );
  const markdown = () =>
    markdownOf(
      describeServer(filled.server),
      [
        `${describeTraffic(filled)} ${describeTargets(filled)} ${verdictWithLever(frame)}`,
        describeYield(frame),
        filled.note,
        summary.caveat,
      ].filter((text) => typeof text === 'string'),
      latencyRows(frame),
      fragment && linkTo(fragment),
    );

  return (
    <>
      <div className="row">
        {fragment ? (
          <CopyButton label="Copy a link" text={() => linkTo(fragment)} />
        ) : (
          <CopyButton
            label="Copy a link to fitted traffic"
            text={async () => linkTo(await files.fittedFragment(lab))}
          />
        )}
        {save('Scenario file', 'scenario.json', () => files.scenarioFile(lab))}
        {save('Every request, as CSV', 'requests.csv', () => files.requestsCsv(lab))}
        {save('Summary, as Markdown', 'summary.md', markdown)}
      </div>
      {fragment ? (
        <p>
          <a href={href('/assign/') + fragment}>Set this as an exercise for your team</a>
        </p>
      ) : (
        <p>
          This trace is too long for a link. The scenario file holds all of it; the link holds traffic fitted
          to it, which gives different numbers.
        </p>
      )}
      <Segmented
        label="Launch flags for"
        value={flavour}
        onChange={(id) => setFlavour(id)}
        options={SERVERS}
      />
      <pre className="wire command">{launchCommand(filled, flavour)}</pre>
    </>
  );
}
