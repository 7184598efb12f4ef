import { encode } from 'uqr';

export function QrCode({ url, label }: { url: string; label: string }) {
  const { data, size } = encode(url, { border: 3 });
  const squares = data
    .flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x},${y}h1v1h-1z` : '')))
    .join('');
  return (
    <div className="code">
      <a href={url} aria-label={label}>
        <svg viewBox={`0 0 ${size} ${size}`} shapeRendering="crispEdges" aria-hidden>
          <rect width={size} height={size} fill="#fff" />
          <path d={squares} />
        </svg>
      </a>
      <p className="note">
        {/\/\/(127\.|localhost)/.test(url)
          ? 'Phones cannot reach this address. Serve with --host, or host the site.'
          : label}
      </p>
    </div>
  );
}
