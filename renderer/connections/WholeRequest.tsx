import type { ReactNode } from 'react';
import type { TicketRecord } from '../../hub/contract/v0/connections.ts';
import { visible } from '../../hub/contract/visible.ts';

/** All of it is in view, since that is exactly what is approved. */
export function WholeRequest({
  ticket: { method, origin, path, headers, body },
}: {
  ticket: TicketRecord;
}): ReactNode {
  const lines = [
    `${method} ${origin}${path}`,
    ...Object.entries(headers).map(([name, value]) => `${name}: ${value}`),
    ...(body === null ? [] : ['', body]),
  ];
  return (
    <pre className="w-full rounded-lg border bg-sunken px-3 py-2 font-mono text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
      {visible(lines.join('\n'))}
    </pre>
  );
}
