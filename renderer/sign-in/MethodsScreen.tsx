import { useMutation } from '@tanstack/react-query';
import { useEffect, useState, type ReactNode } from 'react';
import { ApiError } from '../../hub/contract/errors.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { BASE_PATH } from '../data/paths.ts';
import { anonymousClient } from '../data/session.ts';
import { Button, MutationButton } from '../ui/Button.tsx';
import { Form } from '../ui/Form.tsx';
import { explain } from '../ui/explain.ts';
import { Problem } from '../ui/Problem.tsx';
import { TextField } from '../ui/TextField.tsx';
import { goToProvider } from './provider.ts';
import { SignInFrame } from './SignInFrame.tsx';

interface MethodsScreenProps {
  title: string;
  about?: string;
  invitation?: string;
  /** After a refusal, the provider is asked to let the person choose another account. */
  isRetry?: boolean;
}

/** Offers a team hub's ways of signing in: its provider, an emailed link, or both. */
export function MethodsScreen({ title, about, invitation, isRetry = false }: MethodsScreenProps): ReactNode {
  // Leaving the app empties the cache of queries, so this is not one.
  const [methods, setMethods] = useState<Output<'listSignInMethods'> | Error>();
  useEffect(() => void anonymousClient.listSignInMethods().then(setMethods, setMethods), []);
  const [email, setEmail] = useState('');
  const return_to = /^(\/[\w-]+)*$/.exec(location.pathname.slice(BASE_PATH.length))?.[0];
  const send = useMutation({
    mutationFn: () => anonymousClient.requestEmailLink({ email, invitation, return_to }),
  });
  const leave = useMutation({ mutationFn: () => goToProvider(invitation, isRetry) });

  if (!methods) return null;
  if (methods instanceof Error) {
    return (
      <SignInFrame title={title} about={explain(methods)}>
        <Button className="w-full" onClick={() => location.reload()}>
          Try again
        </Button>
      </SignInFrame>
    );
  }
  if (send.isSuccess) {
    return (
      <SignInFrame
        title="Check your email"
        about={`${invitation ? 'A' : `If ${email.trim()} may sign in here, a`} link is on its way${invitation ? ` to ${email.trim()}` : ''}. It works for 15 minutes.`}
      >
        <Button tone="quiet" className="w-full" onClick={send.reset}>
          Use another address
        </Button>
      </SignInFrame>
    );
  }
  const { provider } = methods;
  const usual = provider
    ? 'Belfry uses only your email address, and shows it to nobody.'
    : 'There is no password: you come in by a link in your email.';
  return (
    <SignInFrame title={title} about={about ?? usual}>
      {provider && (
        <>
          <MutationButton autoFocus tone="primary" className="h-9 w-full" mutation={leave}>
            <span className="truncate">Continue with {provider}</span>
          </MutationButton>
          <Problem error={leave.error} className="mt-3" />
        </>
      )}
      {provider && methods.email && (
        <p className="my-4 flex items-center gap-3 text-xs text-muted before:flex-1 before:border-t before:border-line after:flex-1 after:border-t after:border-line">
          or
        </p>
      )}
      {methods.email && (
        <Form action="Email me a link" submit={send} complete={email.trim() !== ''}>
          <TextField
            autoFocus={!provider}
            type="email"
            autoComplete="email"
            label="Email address"
            value={email}
            onChange={setEmail}
          />
        </Form>
      )}
    </SignInFrame>
  );
}

/** While the hub checks the provider's answer, and if it refuses. */
export function ProviderReturnScreen({
  error,
  invitation,
}: {
  error?: Error;
  invitation?: string;
}): ReactNode {
  if (!error) return <SignInFrame title="Signing you in…" />;
  const isSpent = error instanceof ApiError && error.code === 'INVITE_UNAVAILABLE';
  return (
    <MethodsScreen
      isRetry
      title="You are not signed in"
      about={explain(error)}
      invitation={isSpent ? undefined : invitation}
    />
  );
}
