import { Mark } from '../charts/Mark.tsx';
import { RichText } from './RichText.tsx';

export function Checks({ checks }: { checks: { text: string; met: boolean }[] }) {
  return (
    <ul className="checks">
      {checks.map(({ text, met }, i) => (
        <li key={i} data-idea={met ? 'ink' : 'fail'}>
          <Mark met={met} />{' '}
          <span>
            <RichText text={text} />
          </span>
        </li>
      ))}
    </ul>
  );
}
