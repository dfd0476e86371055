import { useState, type ReactNode } from 'react';
import type { AlertSettings } from '../../hub/contract/companion/alerts.ts';
import { ntfyAppLink, randomNtfyTopic } from '../../hub/contract/ntfy-topics.ts';
import type { Request } from '../../hub/contract/operations.ts';
import { cache } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { QrCode } from '../invitations/QrCode.tsx';
import { Button } from '../ui/Button.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { TextArea, TextField } from '../ui/TextField.tsx';

export async function changeAlerts(changes: Request<'changeAlerts'>): Promise<void> {
  cache.setQueryData(keys.alertSettings, await hub().changeAlerts(changes));
}

interface Props {
  settings: AlertSettings;
  onClose: () => void;
}

/** Once the topic is saved, it shows how to subscribe. */
export function NtfyDialog({
  settings: { ntfy },
  onClose,
  onSaved,
}: Props & { onSaved: () => void }): ReactNode {
  const [topic, setTopic] = useState(() => ntfy?.url ?? randomNtfyTopic());
  return (
    <FormDialog
      title="Push alerts through ntfy"
      description="ntfy is a free app that shows alerts on your phone. Use a random topic, or paste one of your own."
      action="Save"
      complete={topic.trim() !== ''}
      run={({ ntfy_token }) =>
        changeAlerts({ ntfy: topic, ntfy_token: ntfy_token || undefined }).then(onSaved)
      }
      onClose={onClose}
    >
      <div className="grid gap-1.5">
        <TextField name="ntfy" label="Topic" spellCheck={false} value={topic} onChange={setTopic} />
        <p className="text-xs text-muted">
          Anyone who knows a topic on a public server can read its alerts.{' '}
          <button type="button" className="link cursor-pointer" onClick={() => setTopic(randomNtfyTopic())}>
            Make a random topic
          </button>
        </p>
      </div>
      <TextField
        label="Access token, if the server needs one"
        name="ntfy_token"
        type="password"
        placeholder={ntfy?.has_token ? 'Leave empty to keep the saved token' : 'tk_…'}
      />
    </FormDialog>
  );
}

export function SubscribeDialog({ url, onClose }: { url: string; onClose: () => void }): ReactNode {
  return (
    <Dialog
      title="Subscribe on your phone"
      description="Install the ntfy app first. On Android, scan this code. On an iPhone, add the topic in the app."
      onClose={onClose}
    >
      <div className="grid grid-cols-1 gap-4">
        <div className="justify-self-center">
          <QrCode text={ntfyAppLink(url)} />
        </div>
        <Copyable label="Topic" text={url} />
        <p className="text-muted">To open an alert’s card with a tap, also pair the phone with Belfry.</p>
        <Button tone="primary" className="justify-self-end" onClick={onClose}>
          Done
        </Button>
      </div>
    </Dialog>
  );
}

const VARIABLES = {
  BELFRY_ALERT_TEXT: 'Such as “@reviewer asks for permission”',
  BELFRY_ALERT_KIND: 'Such as “blocked”',
  BELFRY_ALERT_HANDLES: 'The agents that it is about',
  BELFRY_ALERT_COUNT: 'How many things it stands for',
  BELFRY_ALERT_URL: 'The link to its card',
};

export function CommandDialog({ settings, onClose }: Props): ReactNode {
  return (
    <FormDialog
      title="Run a command for each alert"
      description="It runs in your shell, for at most 20 seconds, with these variables set."
      action="Save"
      draft="alert command"
      run={({ command }) => changeAlerts({ command })}
      onClose={onClose}
    >
      <dl className="grid gap-x-4 gap-y-1 text-xs sm:grid-cols-[auto_1fr]">
        {Object.entries(VARIABLES).map(([name, meaning]) => (
          <div key={name} className="contents">
            <dt className="font-mono">{name}</dt>
            <dd className="text-muted">{meaning}</dd>
          </div>
        ))}
      </dl>
      <TextArea
        label="Command"
        name="command"
        rows={2}
        spellCheck={false}
        className="font-mono"
        placeholder='say "$BELFRY_ALERT_TEXT"'
        defaultValue={settings.command ?? ''}
      />
    </FormDialog>
  );
}

export function QuietHoursDialog({ settings: { quiet_hours }, onClose }: Props): ReactNode {
  return (
    <FormDialog
      title="Quiet hours"
      description="No alert is sent between these times. What still waits at their end comes as one alert."
      action="Save"
      run={({ from = '', to = '' }) => changeAlerts({ quiet_hours: { from, to } })}
      onClose={onClose}
    >
      <div className="grid grid-cols-2 gap-4">
        <TextField
          label="From"
          name="from"
          type="time"
          required
          defaultValue={quiet_hours?.from ?? '22:00'}
        />
        <TextField label="To" name="to" type="time" required defaultValue={quiet_hours?.to ?? '07:00'} />
      </div>
    </FormDialog>
  );
}
