import { create } from 'qrcode';
import { useMemo, type ReactNode } from 'react';

/** The blank border that scanners need, in modules. */
const MARGIN = 4;

/** Black on white in both themes: many scanners read nothing else. */
export function QrCode({ text }: { text: string }): ReactNode {
  const { size, path } = useMemo(() => {
    const { size, data } = create(text).modules;
    const squares = Array.from(data, (dark, at) =>
      dark ? `M${at % size} ${Math.floor(at / size)}h1v1h-1z` : '',
    );
    return { size: size + 2 * MARGIN, path: squares.join('') };
  }, [text]);
  return (
    <svg
      role="img"
      aria-label="QR code of the link"
      viewBox={`${-MARGIN} ${-MARGIN} ${size} ${size}`}
      shapeRendering="crispEdges"
      className="size-52 shrink-0 rounded-lg border bg-[#fff]"
    >
      <path d={path} fill="#000" />
    </svg>
  );
}
