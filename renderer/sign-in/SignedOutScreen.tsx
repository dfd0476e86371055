import { useEffect, useState, type ReactNode } from 'react';
import { isAppHost } from '../../hub/contract/app-origin.ts';
import { wasEverPaired } from '../data/device.ts';
import { moveTo } from '../data/handover.ts';
import { RESTARTED, anonymousClient, type SignedOutReason } from '../data/session.ts';
import { Copyable } from '../ui/Copyable.tsx';
import { SignInFrame } from './SignInFrame.tsx';
import { MethodsScreen } from './MethodsScreen.tsx';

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
  restarted: {
    title: 'The hub has restarted',
    why: 'This browser’s sign-in did not carry over. Your drafts are kept.',
  },
  left: { title: 'You have signed out', why: 'The hub and your agents keep running.' },
  expired: { title: 'You have been signed out', why: 'The hub no longer accepts this browser’s sign-in.' },
};

export function SignedOutScreen({
  reason,
  onDevice,
}: {
  reason: SignedOutReason;
  onDevice: ReactNode;
}): ReactNode {
  const { title, why } = WORDING[reason];
  // Leaving the app empties the cache of queries, so this is not one.
  const [isLocal, setLocal] = useState<boolean>();
  // The hub stops listening once its last phone is revoked, and can then not be asked.
  const [isDevice, setDevice] = useState(wasEverPaired);
  useEffect(() => {
    anonymousClient.identifyHub().then(
      ({ local, app_url, for_devices }) => {
        setDevice(for_devices);
        if (!app_url || app_url === location.origin || window.belfryDesktop) setLocal(local);
        else if (isAppHost(location.host)) moveTo(app_url, RESTARTED);
        // A bookmark or a link to the hub's own address: the browser may be signed in at the app's.
        else if (reason === 'no-link') moveTo(app_url, location.hash);
        else setLocal(local);
      },
      () => setLocal(location.protocol === 'http:'),
    );
  }, [reason]);
  if (isDevice) return onDevice;
  if (isLocal === undefined) return null;
  if (!isLocal) return <MethodsScreen title={title} about={reason === 'no-link' ? undefined : why} />;
  return (
    <SignInFrame title={title} about={`${why} For a new link, run this in a terminal:`}>
      <Copyable text="belfry open" />
    </SignInFrame>
  );
}
