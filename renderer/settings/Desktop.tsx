import { MutationButton } from '../ui/Button.tsx';
import { useMutation, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { DesktopBridge } from '../../hub/contract/desktop.ts';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { keys } from '../data/keys.ts';
import { Note } from '../ui/Note.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Section } from '../ui/Section.tsx';
import { Switch } from '../ui/Switch.tsx';

/** An error loses its class on the way from the shell. */
function asExplained(error: Error): never {
  // oxlint-disable-next-line typescript/no-deprecated -- The shell has worded it.
  throw new ExplainedError(error.message);
}

export function Desktop({ bridge }: { bridge: DesktopBridge }): ReactNode {
  const atLogin = useQuery({
    queryKey: keys.startAtLogin,
    queryFn: () => bridge.getStartAtLogin(),
    staleTime: 0,
  });
  const change = useMutation({
    mutationFn: (on: boolean) => bridge.setStartAtLogin(on).catch(asExplained),
    onSuccess: () => atLogin.refetch(),
  });
  const install = useMutation({ mutationFn: () => bridge.installCommand().catch(asExplained) });
  return (
    <>
      <Section
        title="Start at login"
        description="Belfry starts in the tray, so that you hear when an agent needs you."
        control={
          <Switch
            aria-label="Start at login"
            checked={atLogin.data ?? false}
            onCheckedChange={(on) => change.mutate(on)}
          />
        }
      >
        <Problem error={change.error} />
      </Section>
      <Section
        title="The belfry command"
        description="For your terminal and your scripts. It needs no Node."
        control={<MutationButton mutation={install}>Install</MutationButton>}
      >
        {install.data && <Note caution={!install.data.installed}>{install.data.text}</Note>}
        <Problem error={install.error} />
      </Section>
    </>
  );
}
