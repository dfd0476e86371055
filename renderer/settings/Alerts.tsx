import { useMutation, useQuery } from '@tanstack/react-query';
import { CircleAlert, CircleCheck } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useLocation } from 'react-router';
import {
  ALERT_KINDS,
  DELIVERED,
  OUTLET_NAMES,
  type AlertKind,
} from '../../hub/contract/companion/alert-terms.ts';
import type { AlertDelivery, AlertSettings } from '../../hub/contract/companion/alerts.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { ActionButton } from '../ui/ActionButton.tsx';
import { Button, MutationButton } from '../ui/Button.tsx';
import { Note } from '../ui/Note.tsx';
import { notifyFailure } from '../ui/Notices.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Section } from '../ui/Section.tsx';
import { useStore } from '../ui/store.ts';
import { Switch } from '../ui/Switch.tsx';
import {
  changeAlerts,
  CommandDialog,
  NtfyDialog,
  QuietHoursDialog,
  SubscribeDialog,
} from './AlertDialogs.tsx';
import { notificationState, wantNotifications, type NotificationState } from './browser-notifications.ts';

const KINDS: Record<AlertKind, [title: string, meaning: string]> = {
  blocked: ['Blocked', 'An agent waits for a permission, or cannot go on'],
  question: ['Question', 'Someone asks you something'],
  review: ['Review', 'Work is ready to review or to land'],
  finished: ['Finished', 'An agent has news for you, or has ended a turn that you began'],
  failed: ['Failed', 'An agent hit an error or a limit'],
};

const IN_BROWSER: Record<NotificationState, string> = {
  on: 'Notifications appear while a tab of Belfry is open.',
  off: 'Off',
  unasked: 'Off',
  lapsed: 'The browser needs your permission again.',
  blocked: 'The browser blocks notifications here. Allow them in its settings for this site.',
  unsupported: 'This browser has no notifications.',
};

export function Alerts(): ReactNode {
  const { data, error } = useQuery({ queryKey: keys.alertSettings, queryFn: () => hub().getAlertSettings() });
  const test = useMutation({ mutationFn: () => hub().testAlerts() });
  const { hash } = useLocation();
  const section = useRef<HTMLDivElement>(null);
  const isWanted = hash === '#alerts' && data !== undefined;
  useEffect(() => {
    if (isWanted) section.current?.scrollIntoView();
  }, [isWanted]);
  return (
    <div ref={section}>
      <Section
        title="Alerts"
        description="Belfry tells you when something needs you and you are away from the app. An alert names the agent, and holds none of its text."
        control={
          <MutationButton mutation={test}>{test.isPending ? 'Sending…' : 'Send a test'}</MutationButton>
        }
      >
        <Problem error={error ?? test.error} />
        {test.data && <TestResults deliveries={test.data.deliveries} />}
        {data && <Choices settings={data} onChange={test.reset} />}
      </Section>
    </div>
  );
}

function TestResults({ deliveries }: { deliveries: AlertDelivery[] }): ReactNode {
  if (deliveries.length === 0)
    return <Note caution>Nothing was sent, since no place for alerts is turned on.</Note>;
  return (
    <ul
      aria-label="Results of the test"
      aria-live="polite"
      className="space-y-1.5 rounded-lg border bg-sunken px-3 py-2.5"
    >
      {deliveries.map(({ outlet, problem }) => (
        <li key={outlet} className={`flex gap-2.5 ${problem ? 'text-danger' : 'text-soft'}`}>
          {problem ? <CircleAlert className="mt-0.5" /> : <CircleCheck className="mt-0.5" />}
          <p className="min-w-0 flex-1 wrap-anywhere whitespace-pre-line">
            <strong className="font-semibold">
              {OUTLET_NAMES[outlet]}
              {problem && ' failed'}:
            </strong>{' '}
            {problem ?? DELIVERED[outlet]}
          </p>
        </li>
      ))}
    </ul>
  );
}

function Choices({ settings, onChange }: { settings: AlertSettings; onChange: () => void }): ReactNode {
  const { ntfy, command, quiet_hours: quiet } = settings;
  const [open, setOpen] = useState<'ntfy' | 'subscribe' | 'command' | 'quiet_hours'>();
  const close = (): void => setOpen((now) => (now === open ? undefined : now));

  function controls(setting: 'ntfy' | 'command' | 'quiet_hours'): ReactNode {
    return (
      <>
        <Button onClick={() => (onChange(), setOpen(setting))}>
          {settings[setting] ? 'Change' : 'Set up'}
        </Button>
        {settings[setting] && (
          <ActionButton tone="quiet" run={() => changeAlerts({ [setting]: null }).then(onChange)}>
            Remove
          </ActionButton>
        )}
      </>
    );
  }

  return (
    <>
      <div className="card divide-y">
        {!window.belfryDesktop && <ThisBrowser />}
        <Row
          title="Your phone, through ntfy"
          detail={ntfy ? `${ntfy.url}${ntfy.has_token ? ', with an access token' : ''}` : 'Off'}
        >
          {ntfy && <Button onClick={() => setOpen('subscribe')}>QR code</Button>}
          {controls('ntfy')}
        </Row>
        <Row
          title="A command of yours"
          detail={command ? <code className="font-mono text-xs">{command}</code> : 'Off'}
        >
          {controls('command')}
        </Row>
        <Row title="Quiet hours" detail={quiet ? `From ${quiet.from} to ${quiet.to}` : 'Off'}>
          {controls('quiet_hours')}
        </Row>
      </div>
      <Kinds kinds={settings.kinds} />
      {open === 'ntfy' && (
        <NtfyDialog settings={settings} onClose={close} onSaved={() => setOpen('subscribe')} />
      )}
      {open === 'subscribe' && ntfy && <SubscribeDialog url={ntfy.url} onClose={close} />}
      {open === 'command' && <CommandDialog settings={settings} onClose={close} />}
      {open === 'quiet_hours' && <QuietHoursDialog settings={settings} onClose={close} />}
    </>
  );
}

function Row({
  title,
  detail,
  children,
}: {
  title: string;
  detail: ReactNode;
  children: ReactNode;
}): ReactNode {
  return (
    <div role="group" aria-label={title} className="flex flex-wrap items-center gap-2 px-4 py-2.5">
      <div className="min-w-0 flex-1 basis-48">
        <p className="font-medium">{title}</p>
        <p className="wrap-anywhere text-muted">{detail}</p>
      </div>
      {children}
    </div>
  );
}

function ThisBrowser(): ReactNode {
  const state = useStore(notificationState);
  return (
    <Row title="This browser" detail={IN_BROWSER[state]}>
      <Switch
        aria-label="Notifications in this browser"
        checked={state === 'on'}
        disabled={state === 'blocked' || state === 'unsupported'}
        onCheckedChange={(on) => void wantNotifications(on)}
      />
    </Row>
  );
}

function Kinds({ kinds }: { kinds: AlertKind[] }): ReactNode {
  const change = useMutation({
    mutationFn: (chosen: AlertKind[]) => changeAlerts({ kinds: chosen }),
    onError: notifyFailure,
    scope: { id: 'alert-kinds' },
  });
  // A second click builds on the first, though the hub has yet to answer that.
  const chosen = change.isPending ? change.variables : kinds;
  return (
    <fieldset className="mt-1 space-y-1.5">
      <legend className="font-medium">Alert me to</legend>
      {ALERT_KINDS.map((kind) => (
        <label key={kind} className="flex w-fit cursor-pointer gap-2.5">
          <input
            type="checkbox"
            className="mt-0.75 size-3.5 shrink-0 cursor-pointer accent-accent"
            checked={chosen.includes(kind)}
            onChange={({ target }) =>
              change.mutate(target.checked ? [...chosen, kind] : chosen.filter((other) => other !== kind))
            }
          />
          <span className="w-16 shrink-0">{KINDS[kind][0]}</span>
          <span className="text-muted">{KINDS[kind][1]}</span>
        </label>
      ))}
    </fieldset>
  );
}
