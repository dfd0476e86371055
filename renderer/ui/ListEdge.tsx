import type { ReactNode } from 'react';

/** Room before and after the rows of a windowed list, whose scroller cannot take padding. */
export function ListEdge(): ReactNode {
  return <div className="h-3" />;
}
