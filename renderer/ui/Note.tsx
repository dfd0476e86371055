import { Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';

/** Something to know before going on. */
export function Note({ caution = false, children }: { caution?: boolean; children: ReactNode }): ReactNode {
  const Icon = caution ? TriangleAlert : Info;
  return (
    <div
      className={`flex gap-2.5 rounded-lg px-3 py-2.5 ${caution ? 'bg-caution-wash text-caution' : 'border bg-sunken text-soft'}`}
    >
      <Icon className="mt-0.5" />
      <div className="min-w-0 flex-1 space-y-2 wrap-anywhere">{children}</div>
    </div>
  );
}
