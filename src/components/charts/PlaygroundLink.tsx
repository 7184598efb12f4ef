import type { Scenario } from '#engine/scenario.ts';
import { toFragment } from '#text/share-link.ts';
import { href } from '../layout/href.ts';

export function PlaygroundLink({ scenario }: { scenario: Scenario }) {
  return (
    <a className="note needs-script" href={href('/playground/') + toFragment(scenario)}>
      Open in playground
    </a>
  );
}
