import type { ReactNode } from 'react';

interface SectionProps {
  title: string;
  description: string;
  /** Shown beside the title. */
  control?: ReactNode;
  children?: ReactNode;
}

export function Section({ title, description, control, children }: SectionProps): ReactNode {
  return (
    <section aria-label={title} className="grid grid-cols-1 gap-3 py-6">
      <div className="flex flex-wrap items-center gap-x-8 gap-y-3">
        <div className="flex-1 basis-64">
          <h2 className="text-base font-semibold">{title}</h2>
          <p className="text-muted">{description}</p>
        </div>
        {control}
      </div>
      {children}
    </section>
  );
}
