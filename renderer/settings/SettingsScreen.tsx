import { useMutation } from '@tanstack/react-query';
import { Monitor, Moon, Settings, Sun } from 'lucide-react';
import type { ReactNode } from 'react';
import { CommandButton } from '../commands/CommandButton.tsx';
import { useHubIdentity } from '../data/queries.ts';
import { signOut } from '../data/session.ts';
import { useStore } from '../data/store.ts';
import { ScreenHeader } from '../shell/ScreenHeader.tsx';
import { Button } from '../ui/Button.tsx';
import { Choice } from '../ui/Choice.tsx';
import { Problem } from '../ui/Problem.tsx';
import { ApiKeys } from './ApiKeys.tsx';
import { Section } from './Section.tsx';
import { theme } from './theme.ts';

const THEMES = {
  system: { title: 'System', icon: Monitor },
  light: { title: 'Light', icon: Sun },
  dark: { title: 'Dark', icon: Moon },
};

export function SettingsScreen(): ReactNode {
  const chosen = useStore(theme);
  const version = useHubIdentity().data?.version;
  const leave = useMutation({ mutationFn: signOut });
  return (
    <>
      <ScreenHeader title="Settings" before={<Settings className="max-md:hidden" />} />
      <div className="relative flex-1 overflow-y-auto">
        <div className="column divide-y">
          <Section
            title="Theme"
            description="System follows your computer’s light or dark setting."
            control={<Choice label="Theme" value={chosen} options={THEMES} onChange={theme.set} />}
          />
          <Section
            title="Keyboard"
            description="Everything in Belfry can be done without a mouse."
            control={<CommandButton command="keys" />}
          />
          <ApiKeys />
          <Section
            title="Sign out"
            description="Your agents keep working. To come back in, run “belfry open”."
            control={
              <Button disabled={leave.isPending} onClick={() => leave.mutate()}>
                Sign out
              </Button>
            }
          >
            <Problem error={leave.error} />
          </Section>
          {version && (
            <p className="py-6 text-xs text-muted">
              Belfry {version}, at {location.origin}
            </p>
          )}
        </div>
      </div>
    </>
  );
}
