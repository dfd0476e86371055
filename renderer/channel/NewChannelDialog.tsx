import { useMutation } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { cache } from '../data/cache.ts';
import { keys } from '../data/keys.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Switch } from '../ui/Switch.tsx';
import { TextField } from '../ui/TextField.tsx';

export function NewChannelDialog({ onClose }: { onClose: () => void }): ReactNode {
  const navigate = useNavigate();
  const [name, setName] = useState('');
  const [isPublic, setPublic] = useState(false);
  const create = useMutation({
    mutationFn: () => hub().createChannel({ name: name.trim(), visibility: isPublic ? 'public' : 'private' }),
    onSuccess: async ({ channel_id }) => {
      // The channel's screen looks it up in this list.
      await cache.refetchQueries({ queryKey: keys.channels });
      onClose();
      await navigate(paths.channel(channel_id));
    },
  });

  return (
    <Dialog
      title="New channel"
      description="A channel holds the threads of one project or team."
      onClose={onClose}
    >
      <form
        className="grid gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          create.mutate();
        }}
      >
        <TextField
          label="Name"
          placeholder="storefront"
          maxLength={100}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <label className="flex items-center justify-between gap-4">
          <span>
            <span className="block font-medium">Public</span>
            <span className="text-muted">Anyone who can reach this hub may read it.</span>
          </span>
          <Switch checked={isPublic} onCheckedChange={setPublic} />
        </label>
        <Problem error={create.error} />
        <Button
          type="submit"
          tone="primary"
          className="justify-self-end"
          disabled={!name.trim() || create.isPending}
        >
          Create channel
        </Button>
      </form>
    </Dialog>
  );
}
