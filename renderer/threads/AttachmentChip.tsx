import { useMutation, useQuery } from '@tanstack/react-query';
import { Download, FileDown, FileText, FileX, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { fileSize } from '../../hub/contract/file-size.ts';
import type { Attachment } from '../../hub/contract/v1/attachments.ts';
import { refresh } from '../data/cache.ts';
import { useDirectory } from '../data/directory.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';
import { IconButton } from '../ui/Button.tsx';
import { ConfirmDialog } from '../ui/ConfirmDialog.tsx';
import { saveFile } from '../ui/files.ts';
import { safeFileName, viewOf } from '../ui/files.logic.ts';
import { Problem } from '../ui/Problem.tsx';
import { Picture, TextDialog } from './AttachmentViews.tsx';

export function AttachmentChips({ files }: { files: Attachment[] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <div className="mt-2 flex flex-wrap items-end gap-2">
      {files.map((file) => (
        <AttachmentChip key={file.attachment_id} file={file} />
      ))}
    </div>
  );
}

function AttachmentChip({ file }: { file: Attachment }): ReactNode {
  const { attachment_id, size } = file;
  const name = safeFileName(file.name);
  const view = viewOf(file.media_type);
  const [isReading, setReading] = useState(false);
  const [confirming, setConfirming] = useState(false);
  const { isLocalOwner } = useDirectory();
  const key = keys.attachment(attachment_id);
  const stored = useQuery({ queryKey: key, queryFn: () => hub().getAttachment({ attachment_id }) });
  const download = useMutation({
    mutationFn: async () => saveFile(name, (await hub().downloadAttachment({ attachment_id })).slice()),
    onError: () => refresh(key),
  });

  if (stored.data?.state === 'removed') {
    return (
      <p className="flex h-9 pointer-coarse:h-11.5 max-w-full items-center gap-2 rounded-lg border border-dashed px-2.5 text-muted">
        <FileX />
        <s className="truncate">{name}</s>
        <span className="text-xs">removed</span>
      </p>
    );
  }
  return (
    <div className="max-w-full">
      {view === 'picture' && <Picture {...file} name={name} />}
      {isReading && <TextDialog file={{ ...file, name }} onClose={() => setReading(false)} />}
      <div className="card flex h-9 w-fit max-w-full items-center pr-1 pointer-coarse:h-11.5">
        <button
          type="button"
          onClick={() => (view === 'text' ? setReading(true) : download.mutate())}
          className="relative flex h-full min-w-0 cursor-pointer items-center gap-2 rounded-lg px-2.5 hover:text-accent"
        >
          {view === 'text' ? <FileText className="text-muted" /> : <FileDown className="text-muted" />}
          <span className="sr-only">{view === 'text' ? 'Open' : 'Download'} </span>
          <bdi className="truncate font-medium">{name}</bdi>
          <span className="shrink-0 text-xs text-muted">{fileSize(size)}</span>
        </button>
        {view === 'text' && (
          <IconButton
            icon={Download}
            label={`Download ${name}`}
            className="*:size-3.5"
            onClick={() => download.mutate()}
          />
        )}
        {isLocalOwner && (
          <IconButton
            icon={Trash2}
            label={`Remove ${name}`}
            className="*:size-3.5"
            onClick={() => setConfirming(true)}
          />
        )}
      </div>
      <Problem error={download.error} className="mt-1" />
      {confirming && (
        <ConfirmDialog
          title={`Remove ${name}?`}
          description="The file is deleted from the hub for everyone, and cannot be brought back. Its message stays."
          action="Remove file"
          run={async () => {
            await hub().removeAttachment({ attachment_id });
            refresh(key);
          }}
          onClose={() => setConfirming(false)}
        />
      )}
    </div>
  );
}
