import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Harnesses } from '../agents/Harnesses.tsx';
import { hub } from '../data/session.ts';
import { ExternalLink } from '../markdown/Markdown.tsx';
import { MutationButton } from '../ui/Button.tsx';
import { Problem } from '../ui/Problem.tsx';

/** The first screen of someone who has nothing to connect yet. */
export function NoCodingTool(): ReactNode {
  const demo = useMutation({
    mutationFn: () => hub().openDemo(),
    onSuccess: ({ url }) => window.open(url, '_blank', 'noopener'),
  });
  return (
    <div className="space-y-6 pb-6">
      <div>
        <h2 className="text-lg font-semibold">No coding tool is installed yet</h2>
        <p className="text-muted">
          Belfry shows what your agents are doing, and lets them work together. Agents run in a coding tool,
          and Belfry found none on this computer.
        </p>
      </div>
      <div className="card space-y-2 px-4 py-3">
        <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
          <div className="min-w-0 flex-1 basis-56">
            <h3 className="text-base font-semibold">Look around first</h3>
            <p className="text-muted">The demo has scripted agents, and keeps nothing.</p>
          </div>
          <MutationButton tone="primary" mutation={demo}>
            {demo.isPending ? 'Starting…' : 'Try the demo'}
          </MutationButton>
        </div>
        {demo.data && (
          <p role="status" className="text-soft">
            The demo opens in your browser. If it did not,{' '}
            <ExternalLink href={demo.data.url} className="link">
              open it here
            </ExternalLink>
            .
          </p>
        )}
        <Problem error={demo.error} />
      </div>
      <div>
        <h3 className="text-base font-semibold">Install a coding tool</h3>
        <p className="mb-3 text-muted">
          Run one of these in a terminal. They need{' '}
          <ExternalLink href="https://nodejs.org" className="link">
            Node.js
          </ExternalLink>
          , and each tool asks for its own sign-in when you first start it.
        </p>
        <Harnesses />
      </div>
    </div>
  );
}
