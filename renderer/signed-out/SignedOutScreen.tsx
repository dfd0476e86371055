import type { ReactNode } from 'react';
import icon from '../../resources/icon.svg';
import type { SignedOutReason } from '../data/session.ts';
import { Copyable } from '../ui/Copyable.tsx';

const WORDING: Record<SignedOutReason, { title: string; why: string }> = {
  'no-link': {
    title: 'Sign in to Belfry',
    why: 'There is no password: you come in by a link that works once.',
  },
  'spent-link': {
    title: 'This link no longer works',
    why: 'A sign-in link works once, and only for 15 minutes.',
  },
  unreachable: { title: 'The hub did not answer', why: 'It may have stopped since this link was made.' },
  left: { title: 'You have signed out', why: 'The hub and your agents keep running.' },
  expired: { title: 'You have been signed out', why: 'The hub no longer accepts this browser’s sign-in.' },
};

export function SignedOutScreen({ reason }: { reason: SignedOutReason }): ReactNode {
  const { title, why } = WORDING[reason];
  return (
    <main className="grid min-h-dvh place-items-center px-4 pb-16">
      <div className="card w-full max-w-sm rounded-xl p-8 text-center">
        <img src={icon} alt="" className="mx-auto size-12" />
        <h1 className="mt-5 text-lg font-semibold">{title}</h1>
        <p className="mt-1.5 mb-5 text-muted">{why} For a new link, run this in a terminal:</p>
        <Copyable text="belfry open" />
      </div>
    </main>
  );
}
