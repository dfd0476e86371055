import { CornerLeftUp, FileText, Folder, GitBranch } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { Link, useSearchParams } from 'react-router';
import { fileSize } from '../../hub/contract/file-size.ts';
import { may } from '../data/device.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { useSeats, useV0 } from '../data/queries.ts';
import { hub } from '../data/session.ts';
import type { SpaceProps } from '../spaces/InSpace.tsx';
import { Button } from '../ui/Button.tsx';
import { ContentPane } from '../ui/ContentPane.tsx';
import { Copyable } from '../ui/Copyable.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { FormDialog } from '../ui/FormDialog.tsx';
import { Group } from '../ui/Group.tsx';
import { Note } from '../ui/Note.tsx';
import { NotLoaded, Problem } from '../ui/Problem.tsx';
import { TextField } from '../ui/TextField.tsx';
import { Commits } from '../diffs/Commits.tsx';

export function RepositoryTab({ channel, space }: SpaceProps): ReactNode {
  const query = useV0('getRepository', { space: space.slug });
  if (!query.data) return <NotLoaded what="the repository" query={query} />;
  const { url, empty, commits } = query.data;
  if (empty) return <Empty channel={channel} space={space} url={url} />;
  return (
    <ContentPane label="Repository">
      <Files slug={space.slug} />
      <Group title="Latest on main">
        <Commits commits={commits} />
      </Group>
      <Group title="Get the code">
        <div className="space-y-3">
          <FetchCommand slug={space.slug} />
          <Copyable
            label="Anywhere, with an API key from Settings as the password"
            text={`git clone ${url}`}
          />
        </div>
      </Group>
    </ContentPane>
  );
}

function FetchCommand({ slug }: { slug: string }): ReactNode {
  return (
    useDirectory().isLocalOwner && (
      <Copyable label="Into your own repository, as belfry/main" text={`belfry repository fetch ${slug}`} />
    )
  );
}

function Files({ slug }: { slug: string }): ReactNode {
  const folder = useSearchParams()[0].get('folder') ?? '';
  const query = useV0('listRepositoryFiles', { space: slug, folder });
  const into = (path: string): string => `?${new URLSearchParams({ folder: path })}`;
  const entries =
    query.data?.entries.toSorted(
      (one, other) => Number(other.type === 'folder') - Number(one.type === 'folder'),
    ) ?? [];
  const row = 'flex items-center gap-2.5 px-4 py-2 -outline-offset-2 hover:bg-hover [&>svg]:text-muted';
  return (
    <Group title={folder || 'Files'}>
      <div className="card divide-y overflow-hidden empty:hidden">
        {folder && (
          <Link data-row to={into(folder.replace(/\/?[^/]*$/, ''))} className={`${row} text-muted`}>
            <CornerLeftUp /> Up
          </Link>
        )}
        {entries.map(({ path, type, byte_length }) => (
          <Link
            key={path}
            data-row
            to={type === 'folder' ? into(path) : paths.file(slug, path)}
            className={row}
          >
            {type === 'folder' ? <Folder /> : <FileText />}
            <bdi className="min-w-0 flex-1 truncate font-medium">{path.replace(/^.*\//, '')}</bdi>
            <span className="text-xs text-muted">
              {type === 'file' ? fileSize(byte_length ?? 0) : type !== 'folder' && type}
            </span>
          </Link>
        ))}
      </div>
      {query.data?.truncated && (
        <p className="mt-2 text-muted">It has more than these. A clone has them all.</p>
      )}
      <Problem error={query.error} className="mt-2" />
    </Group>
  );
}

function Empty({ channel, space, url }: SpaceProps & { url: string }): ReactNode {
  const { isLocalOwner } = useDirectory();
  const [seeding, setSeeding] = useState(false);
  const project = useSeats().data?.seats.find(({ channel_id }) => channel_id === space.channel_id)?.folder;
  const seed = isLocalOwner ? (
    <Button tone="primary" onClick={() => setSeeding(true)}>
      Start from my repository…
    </Button>
  ) : (
    may('createKey') && (
      <Copyable
        label="To start from your own, with an API key from Settings as the password"
        text={`git push ${url} HEAD:refs/heads/seed`}
      />
    )
  );
  return (
    <>
      <EmptyState
        icon={GitBranch}
        title="The repository is empty"
        action={channel.role === 'admin' && channel.can_post && seed}
      >
        A task can be delivered as a commit. Its holder pushes it here, and a reviewer publishes it to main.
      </EmptyState>
      {seeding && (
        <FormDialog
          title="Start from your repository"
          description="One branch is copied here, with its history. Your repository is not changed."
          action="Copy it"
          run={({ folder = '', branch }) =>
            hub().seedRepository({ space: space.slug, folder, branch: branch?.trim() || undefined })
          }
          onClose={() => setSeeding(false)}
        >
          <TextField name="folder" label="Its folder" defaultValue={project} spellCheck={false} required />
          <TextField
            name="branch"
            label="Branch"
            placeholder="The one that is checked out"
            spellCheck={false}
          />
          {space.join_policy !== 'invite' && (
            <Note caution>This project is public, so anyone who can reach the hub can clone it.</Note>
          )}
        </FormDialog>
      )}
    </>
  );
}
