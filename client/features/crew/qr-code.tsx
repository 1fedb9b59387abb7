import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';

/** The blank margin that scanners need, in modules. */
const QUIET_ZONE = 4;

function pathOf(rows: boolean[][]): string {
  return rows.flatMap((row, y) => row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : ''))).join('');
}

/** The encoder is fetched only when the first code is shown. */
export function QrCode({ label, text }: { label: string; text: string }): VNode | null {
  const [rows, setRows] = useState<boolean[][]>();
  const [hasFailed, setFailed] = useState(false);
  useEffect(() => {
    import('uqr').then(
      ({ encode }) => setRows(encode(text, { border: QUIET_ZONE, ecc: 'M' }).data),
      () => setFailed(true),
    );
  }, [text]);
  if (rows === undefined) return hasFailed ? <small class="warning">The QR code could not be loaded.</small> : null;
  return (
    <svg class="qr-code" viewBox={`0 0 ${rows.length} ${rows.length}`} role="img" aria-label={label}>
      <path d={pathOf(rows)} />
    </svg>
  );
}
