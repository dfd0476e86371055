import { FileX } from 'lucide-react';
import type { ReactNode } from 'react';
import { Navigate, useNavigate, useParams } from 'react-router';
import { fileSize } from '../../hub/contract/file-size.ts';
import { FILE_PIN } from '../../hub/contract/repository-paths.ts';
import { CommandMenu } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { paths } from '../data/paths.ts';
import { isNotFound, useV0 } from '../data/queries.ts';
import { FileText } from '../markdown/FileText.tsx';
import { isMarkdownFile } from '../markdown/Markdown.logic.ts';
import { Breadcrumb, ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { InSpace, type SpaceProps } from '../spaces/InSpace.tsx';
import { usePinCommands } from '../spaces/usePinCommands.ts';
import { Badge } from '../ui/Badge.tsx';
import { ContentPane } from '../ui/ContentPane.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';

export function FileScreen(): ReactNode {
  const { slug = '', '*': path = '' } = useParams();
  return (
    <InSpace slug={slug}>
      {(props) =>
        path ? (
          <RepositoryFile {...props} path={path} />
        ) : (
          <Navigate replace to={folderAddress(props.space, '')} />
        )
      }
    </InSpace>
  );
}

function folderAddress({ channel_id }: SpaceProps['space'], folder: string): string {
  return `${paths.channel(channel_id, 'repository')}?${new URLSearchParams({ folder })}`;
}

/** A link does not say whether it leads to a file or to a folder. */
function UnlessFolder({
  space,
  path,
  children,
}: Pick<SpaceProps, 'space'> & { path: string; children: ReactNode }): ReactNode {
  const { data, isPending } = useV0('listRepositoryFiles', { space: space.slug, folder: path });
  if (data?.entries.length) return <Navigate replace to={folderAddress(space, path)} />;
  return !isPending && children;
}

function RepositoryFile({ space, path }: SpaceProps & { path: string }): ReactNode {
  const navigate = useNavigate();
  const query = useV0('getRepositoryFile', { space: space.slug, path });
  const file = query.error ? undefined : query.data;
  const isMarkdown = isMarkdownFile(path);
  const isPinned = usePinCommands(space, FILE_PIN + path, isMarkdown && file !== undefined);
  const list = folderAddress(space, path.replace(/\/?[^/]*$/, ''));
  useCommands({ back: () => navigate(list) });

  return (
    <>
      <ScreenHeader title={path} before={<Breadcrumb to={list} name={space.name} />}>
        {isPinned && <Badge tone="accent">pinned</Badge>}
        {(isMarkdown || isPinned) && (
          <CommandMenu label="File actions" items={['pin', 'pinFirst', 'unpin']} />
        )}
      </ScreenHeader>
      {isNotFound(query) ? (
        <UnlessFolder space={space} path={path}>
          <EmptyState icon={FileX} title="Main has no such file">
            It may have been renamed or deleted.
            {isPinned && ' Its pin stays until the file is back, or is unpinned.'}
          </EmptyState>
        </UnlessFolder>
      ) : !file ? (
        <NotLoaded what="the file" query={query} />
      ) : file.content === null ? (
        <EmptyState icon={FileX} title={`${fileSize(file.byte_length)} that cannot be shown`}>
          It is not text, or is over 1 MiB. A clone has it.
        </EmptyState>
      ) : (
        <ContentPane>
          <FileText name={path} text={file.content} slug={space.slug} />
        </ContentPane>
      )}
    </>
  );
}
