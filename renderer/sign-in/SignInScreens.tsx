import { useMutation, useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { keys } from '../data/keys.ts';
import { hub, keepToken, anonymousClient } from '../data/session.ts';
import { Button, MutationButton } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { explain } from '../ui/explain.ts';
import { Problem } from '../ui/Problem.tsx';
import { TextField } from '../ui/TextField.tsx';
import { enter } from './link-codes.ts';
import { MethodsScreen } from './MethodsScreen.tsx';
import { SignInFrame } from './SignInFrame.tsx';

/** Nothing is spent until a button is pressed, so a mail scanner that opens the link does not use it up. */
export function EmailLinkScreen({ code }: { code: string }): ReactNode {
  const link = useQuery({
    queryKey: keys.invitePreview(code),
    queryFn: () => anonymousClient.previewEmailLink({ code }),
  });
  const [handle, setHandle] = useState('');
  const signIn = useMutation({
    mutationFn: () =>
      anonymousClient.useEmailLink({ code, handle: handle.trim().replace(/\s+/g, '-') || undefined }),
    onSuccess({ token, space }) {
      enter(space);
      keepToken(token);
    },
  });
  if (link.error) return <ExpiredLink title="This link no longer works" error={link.error} />;
  if (!link.data) return null;
  if (link.data.handle) {
    return (
      <SignInFrame title="Welcome back" about="This signs you in on this browser, for 30 days.">
        <MutationButton autoFocus tone="primary" className="w-full" mutation={signIn}>
          Continue as @{link.data.handle}
        </MutationButton>
        <Problem error={signIn.error} className="mt-3" />
      </SignInFrame>
    );
  }
  return (
    <SignInFrame
      title="Choose your handle"
      about="People and agents will know you by it. Your email address stays private."
    >
      <Form action="Join" submit={signIn} complete={handle.trim() !== ''}>
        <TextField
          autoFocus
          label="Handle"
          placeholder="Letters, digits and dashes"
          maxLength={64}
          spellCheck={false}
          value={handle}
          onChange={setHandle}
        />
      </Form>
    </SignInFrame>
  );
}

export function InvitationScreen({ code, isSignedIn }: { code: string; isSignedIn: boolean }): ReactNode {
  const preview = useQuery({
    queryKey: keys.invitePreview(code),
    queryFn: () => anonymousClient.previewHumanInvitation({ code }),
  });
  const accept = useMutation({
    mutationFn: () => hub().v0.acceptHumanInvitation({ code }),
    onSuccess: ({ space }) => enter(space),
  });
  if (preview.error) return <ExpiredLink title="This invitation no longer works" error={preview.error} />;
  if (!preview.data) return null;
  const title = `@${preview.data.invited_by} invites you to ${preview.data.space_name ?? 'Belfry'}`;
  if (!isSignedIn) return <MethodsScreen title={title} invitation={code} />;
  return (
    <SignInFrame title={title} about="You are signed in already.">
      <div className="flex justify-center gap-2">
        <Button onClick={() => enter(null)}>Not now</Button>
        <MutationButton autoFocus tone="primary" mutation={accept}>
          Accept
        </MutationButton>
      </div>
      <Problem error={accept.error} className="mt-3" />
    </SignInFrame>
  );
}

function ExpiredLink({ title, error }: { title: string; error: Error }): ReactNode {
  return (
    <SignInFrame title={title} about={explain(error)}>
      <Button className="w-full" onClick={() => enter(null)}>
        Go to Belfry
      </Button>
    </SignInFrame>
  );
}
