import { useMutation } from '@tanstack/react-query';
import { Camera as CameraIcon, CameraOff, Image } from 'lucide-react';
import { useRef, useState, type ReactNode } from 'react';
import { useLocation, useNavigate } from 'react-router';
import { ExplainedError } from '../../hub/contract/reasons.ts';
import { commands } from '../commands/table.ts';
import { paths } from '../data/paths.ts';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { linkCodes } from '../sign-in/link-codes.ts';
import { Button } from '../ui/Button.tsx';
import { Dialog } from '../ui/Dialog.tsx';
import { pickFiles, useIncomingFiles } from '../ui/files.ts';
import { Form } from '../ui/Form.tsx';
import { TextField } from '../ui/TextField.tsx';
import { Camera } from './Camera.tsx';
import { Destination } from './Destination.tsx';
import { invitationIn, type Found } from './Join.logic.ts';
import { scanPicture } from './scan.ts';

export function JoinDialog({ link = '', onClose }: { link?: string; onClose: () => void }): ReactNode {
  const [found, setFound] = useState(() => invitationIn(link));
  return (
    <Dialog
      title={commands.join.title}
      description="You see where an invitation leads before it is used."
      onClose={onClose}
    >
      {found ? (
        <Destination found={found} onBack={() => setFound(null)} onClose={onClose} />
      ) : (
        <Sources onFound={setFound} />
      )}
    </Dialog>
  );
}

function Sources({ onFound }: { onFound: (found: Found) => void }): ReactNode {
  const [text, setText] = useState('');
  const [filming, setFilming] = useState(false);
  const read = useMutation({ mutationFn: readInvitation, onSuccess: onFound });
  const invitation = /#invitation=(\S+)/.exec(text)?.[1];
  const scanner = useRef<HTMLDivElement>(null);
  const readPicture = ([picture]: File[]): void => picture && read.mutate(picture);
  const pictureHeld = useIncomingFiles(scanner, readPicture);

  return (
    <Form
      action="Continue"
      submit={{ ...read, mutate: () => (invitation ? linkCodes.set({ invitation }) : read.mutate(text)) }}
      complete={text.trim() !== ''}
    >
      <TextField
        label="Link or 12-digit code"
        placeholder="Paste it here"
        autoFocus
        spellCheck={false}
        maxLength={2000}
        value={text}
        onChange={setText}
      />
      <div
        ref={scanner}
        className={`grid gap-3 rounded-lg border border-dashed p-4 ${pictureHeld ? 'border-accent bg-accent-wash' : 'border-line-strong'}`}
      >
        {filming ? (
          <Camera read={invitationIn} wanted="an invitation" onFound={onFound} />
        ) : (
          <p className="text-center text-muted">
            Or scan its QR code. You can also paste or drop a screenshot.
          </p>
        )}
        <div className="flex flex-wrap justify-center gap-2">
          <Button onClick={() => setFilming(!filming)}>
            {filming ? <CameraOff /> : <CameraIcon />}
            {filming ? 'Stop the camera' : 'Use the camera'}
          </Button>
          <Button onClick={() => pickFiles({ accept: 'image/*' }, readPicture)}>
            <Image />
            Choose a picture
          </Button>
        </div>
      </div>
    </Form>
  );
}

async function readInvitation(source: string | File): Promise<Found> {
  const found = typeof source === 'string' ? invitationIn(source) : await scanPicture(source);
  if (!found)
    throw new ExplainedError(
      'That is not an invitation. A link has /i/ in it, a public channel’s address has /c/, and a code has 12 digits.',
    );
  return { ...found, isPasted: typeof source === 'string' };
}

/** Where a `belfry://` invitation lands. */
export function JoinScreen(): ReactNode {
  const navigate = useNavigate();
  const link = new URLSearchParams(useLocation().hash.slice(1)).get('link') ?? '';
  return (
    <>
      <ScreenHeader title="Invitation" />
      <JoinDialog key={link} link={link} onClose={() => void navigate(paths.inbox, { replace: true })} />
    </>
  );
}
