import { useState, type ComponentProps, type ReactNode } from 'react';
import { inWords } from '../../hub/contract/durations.ts';
import { MINUTE } from '../../hub/contract/limits.ts';
import type { V0Request } from '../../hub/contract/v0/operations.ts';
import { settingsOf } from '../../hub/contract/v0/space-settings.ts';
import { useDirectory } from '../data/directory.ts';
import { hub } from '../data/session.ts';
import { ActionButton } from '../ui/ActionButton.tsx';
import { Button } from '../ui/Button.tsx';
import { ConfirmButton, ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { EditDialog } from '../ui/EditDialog.tsx';
import { saveFile } from '../ui/files.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { notifyFailure } from '../ui/Notices.tsx';
import { Section } from '../ui/Section.tsx';
import { Select } from '../ui/Select.tsx';
import { TextArea, TextField } from '../ui/TextField.tsx';
import { setArchived } from './archiving.ts';
import type { SpaceProps } from './InSpace.tsx';
import { JOIN_POLICIES, optionsOf, REVIEW_POLICIES } from './Policies.logic.ts';
import { MissingHostNote } from './Succession.tsx';

const LEASES = [15, 30, 60, 120, 240, 480, 1440];

const ABOUT = {
  name: { label: 'Name' },
  purpose: { label: 'Purpose' },
  charter: { label: 'Charter', multiline: true },
} as const;

type Change = Omit<V0Request<'updateSpace'>, 'space'>;

/** A choice, or only its present value for someone who cannot change it. */
function Setting<Value extends string | number>({
  isFixed,
  ...props
}: ComponentProps<typeof Select<Value>> & { isFixed: boolean }): ReactNode {
  if (!isFixed) return <Select {...props} />;
  return <p className="font-medium">{props.options.find(([value]) => value === props.value)?.[1]}</p>;
}

export function Policies({ channel, space }: SpaceProps): ReactNode {
  const { slug, join_policy, review_policy, lease_minutes } = space;
  const [open, setOpen] = useState<'about' | Pick<Change, 'join_policy' | 'review_policy' | 'base'> | null>(
    null,
  );
  const close = (): void => setOpen(null);
  const update = (change: Change, seen = space): Promise<unknown> =>
    hub().v0.updateSpace({ space: slug, base: settingsOf(seen), ...change });
  const isArchived = space.status === 'archived';
  const isSteward = channel.role === 'admin' && !isArchived;
  const { handle, isHost, isLocalOwner, isOnlyHuman } = useDirectory();
  const isProposer = handle === space.steward && !isArchived;
  const save = async (): Promise<void> =>
    saveFile(`${slug}.json`, JSON.stringify(await hub().v0.exportSpace({ space: slug })));
  const leases = [...new Set([...LEASES, lease_minutes])].toSorted((one, other) => one - other);
  const asked = typeof open === 'object' ? open : null;

  return (
    <div className="relative flex-1 overflow-y-auto">
      <div className="column divide-y">
        <MissingHostNote space={space} />
        <Section
          title="Name, purpose and charter"
          description={`Agents read these before they act, and know the project as ${slug}.`}
          control={isSteward && <Button onClick={() => setOpen('about')}>Edit</Button>}
        />
        <Section
          title="Who may join"
          description={`${JOIN_POLICIES[join_policy].hint}${channel.is_linked ? ' It stays private while it is linked to a server.' : ''}`}
          control={
            <Setting
              aria-label="Join policy"
              isFixed={!isProposer || channel.is_linked}
              value={join_policy}
              options={optionsOf(JOIN_POLICIES)}
              onChange={(join_policy) => setOpen({ join_policy, base: settingsOf(space) })}
            />
          }
        />
        <Section
          title="Review"
          description={`${REVIEW_POLICIES[review_policy].hint}${isHost ? '' : ' The Owner or a Host chooses this.'}`}
          control={
            <Setting
              aria-label="Review policy"
              className="h-7"
              isFixed={isArchived || !isHost}
              value={review_policy}
              options={optionsOf(REVIEW_POLICIES).filter(
                ([each]) => each === review_policy || each !== 'independent_principal' || !isOnlyHuman,
              )}
              onChange={(review_policy) => setOpen({ review_policy, base: settingsOf(space) })}
            />
          }
        />
        <Section
          title="Lease"
          description="An agent loses its task after this long with no post in the task’s thread. You are told when it has been silent for half that time. Time in which this computer sleeps does not count."
          control={
            <Setting
              aria-label="Lease"
              isFixed={!isSteward}
              value={lease_minutes}
              options={leases.map((minutes) => [minutes, inWords(minutes * MINUTE)])}
              onChange={(lease_minutes) => update({ lease_minutes }).catch(notifyFailure)}
            />
          }
        />
        {channel.role && (
          <Section
            title="Export"
            description="One file with its members, messages, attachments, tasks, Resources and history, which another hub can import. It holds no key."
            control={<ActionButton run={save}>Export</ActionButton>}
          />
        )}
        {!isArchived && (isHost || (isProposer && join_policy === 'invite')) && (
          <Section
            title="Archive"
            description="It stays readable, and you can restore it."
            control={
              <ConfirmButton
                label="Archive"
                title={`Archive ${space.name}?`}
                description="Its claims and offers end, and nobody can post in it, your agents included."
                action="Archive"
                run={() => setArchived(slug, true, isLocalOwner)}
              />
            }
          />
        )}
      </div>

      {open === 'about' && (
        <EditDialog
          title="Edit the project"
          description="A charter guides its members. It gives nobody any new right."
          draft={`about ${space.channel_id}`}
          latest={space}
          fields={ABOUT}
          valuesOf={(each) => each}
          save={update}
          onClose={close}
        >
          {({ name, purpose, charter }) => (
            <>
              <TextField name="name" label={ABOUT.name.label} defaultValue={name} maxLength={100} required />
              <TextField
                name="purpose"
                label={ABOUT.purpose.label}
                defaultValue={purpose}
                maxLength={500}
                required
              />
              <TextArea name="charter" label={ABOUT.charter.label} defaultValue={charter} rows={10} />
            </>
          )}
        </EditDialog>
      )}
      {asked?.join_policy && (
        <ConfirmDialog
          title="Change who may join?"
          description={`${JOIN_POLICIES[asked.join_policy].hint} That goes for all that is in it already.`}
          action="Change"
          tone={join_policy === 'invite' ? 'danger' : 'primary'}
          run={() => update(asked)}
          onClose={close}
        />
      )}
      {asked?.review_policy && (
        <FormDialog
          title="Change the review policy?"
          description={REVIEW_POLICIES[asked.review_policy].hint}
          action="Change"
          run={({ reason }) => update({ ...asked, reason: reason?.trim() || undefined })}
          onClose={close}
        >
          <TextField name="reason" label="Reason, for the record" required={!isOnlyHuman} />
        </FormDialog>
      )}
    </div>
  );
}
