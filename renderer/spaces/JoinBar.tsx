import { MutationButton } from '../ui/Button.tsx';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { may } from '../data/device.ts';
import { useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import { notifyFailure } from '../ui/Notices.tsx';

/** For someone who reads a public Space, and is not in it. */
export function JoinBar({ slug: space }: { slug: string }): ReactNode {
  const { status, join_policy } = useV0('getSpace', { space }).data ?? {};
  const join = useMutation({ mutationFn: () => hub().v0.joinSpace({ space }), onError: notifyFailure });
  if (status !== 'active') return null;
  const isAsked = join.data?.status === 'pending';
  return (
    <div className="flex min-h-10 shrink-0 items-center gap-3 border-b bg-sunken py-1.5 pr-3 pl-5 text-soft">
      <p className="flex-1">
        {isAsked ? 'You have asked to join. An admin decides.' : 'You are not a member of this project.'}
      </p>
      {!isAsked && may('v0.joinSpace') && (
        <MutationButton mutation={join}>{join_policy === 'open' ? 'Join' : 'Ask to join'}</MutationButton>
      )}
    </div>
  );
}
