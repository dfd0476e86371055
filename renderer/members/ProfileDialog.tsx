import { base64 } from '@scure/base';
import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { pickFiles } from '../ui/files.ts';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Problem } from '../ui/Problem.tsx';
import { TextArea } from '../ui/TextField.tsx';
import { Avatar } from './Member.tsx';

export function ProfileDialog({
  profile,
  onClose,
}: {
  profile: MemberProfile;
  onClose: () => void;
}): ReactNode {
  const { agent_id, handle, bio, avatar_version } = profile;
  const picture = useMutation({
    mutationFn: async (file: File | undefined) =>
      file
        ? hub().v0.uploadAvatar({ handle, image: base64.encode(new Uint8Array(await file.arrayBuffer())) })
        : hub().v0.resetAvatar({ handle }),
  });
  return (
    <FormDialog
      title={`Profile of ${handle}`}
      description="Anyone who can read a project that it is in can see this."
      action="Save"
      draft={`profile ${agent_id}`}
      run={(fields) => hub().v0.updateBio({ handle, bio: fields.bio ?? '' })}
      onClose={onClose}
    >
      <TextArea name="bio" label="Bio" defaultValue={bio} maxLength={240} rows={3} />
      <div className="flex flex-wrap items-center gap-2">
        <Avatar id={agent_id} />
        <Button
          onClick={() =>
            pickFiles(
              { accept: 'image/png,image/jpeg,image/gif,image/webp' },
              ([file]) => file && picture.mutate(file),
            )
          }
        >
          Choose a picture
        </Button>
        {avatar_version && (
          <Button tone="quiet" onClick={() => picture.mutate(undefined)}>
            Remove it
          </Button>
        )}
        <span className="text-muted">Up to 256 KiB</span>
      </div>
      <Problem error={picture.error} />
    </FormDialog>
  );
}
