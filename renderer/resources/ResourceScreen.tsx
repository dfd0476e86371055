import { Diff, FileText } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useNavigate, useParams } from 'react-router';
import type { V0Output } from '../../hub/contract/v0/operations.ts';
import { CommandButton, CommandMenu } from '../commands/CommandControls.tsx';
import { useCommands } from '../commands/offers.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { isNotFound, useV0 } from '../data/queries.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { NotFound } from '../navigation/NotFound.tsx';
import { Breadcrumb, ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { InSpace, type SpaceProps } from '../spaces/InSpace.tsx';
import { usePinCommands } from '../spaces/usePinCommands.ts';
import { Badge } from '../ui/Badge.tsx';
import { Choice } from '../ui/Choice.tsx';
import { ContentPane } from '../ui/ContentPane.tsx';
import { Differences } from '../ui/Differences.tsx';
import { useGoUp } from '../ui/found.tsx';
import { useHasFormDraft } from '../ui/FormDraft.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { Select } from '../ui/Select.tsx';
import { Time } from '../ui/Time.tsx';
import { DeleteResourceDialog } from './DeleteResourceDialog.tsx';
import { ResourceDialog } from './ResourceDialog.tsx';

const VIEWS = { content: { title: 'Document', icon: FileText }, changes: { title: 'Changes', icon: Diff } };

export function ResourceScreen(): ReactNode {
  const { slug = '', resource: id = '' } = useParams();
  const resource = useV0('getResource', { space: slug, resource: id });
  const [editing, setEditing] = useState(false);
  // If it is deleted under an open editor, the editor stays, since it holds the only copy of what was typed.
  if (isNotFound(resource) && !editing) return <NotFound what="Resource" />;
  if (!resource.data) return <NotLoaded what="the Resource" query={resource} />;
  const { data } = resource;
  return (
    <>
      <InSpace slug={slug}>
        {(props) => <Resource {...props} resource={data} onEdit={() => setEditing(true)} />}
      </InSpace>
      {editing && (
        <ResourceDialog
          slug={slug}
          resource={data}
          isDeleted={isNotFound(resource)}
          onClose={() => setEditing(false)}
        />
      )}
    </>
  );
}

function Resource({
  channel,
  space,
  resource,
  onEdit,
}: SpaceProps & { resource: V0Output<'getResource'>; onEdit: () => void }): ReactNode {
  const navigate = useNavigate();
  const [deleting, setDeleting] = useState(false);
  const [view, setView] = useState<keyof typeof VIEWS>('content');
  const [chosen, choose] = useState<string>();
  const address = { space: space.slug, resource: resource.id };
  const version = chosen ?? resource.current_version;
  const versions = useV0('listResourceVersions', { ...address, limit: 1000 }).data?.versions ?? [];
  const shown = useV0('getResourceVersion', { ...address, version }).data;
  const before = useV0('getResourceVersion', {
    ...address,
    version: versions.find((each) => Number(each.version) < Number(version))?.version ?? 1,
  }).data;

  const hasDraft = useHasFormDraft(resource.id);
  const isPinned = usePinCommands(space, resource.id);
  const list = paths.channel(space.channel_id, 'resources');
  const { handle, isHost } = useDirectory();
  const mayDelete = isHost || (!isPinned && (channel.role === 'admin' || resource.created_by === handle));
  useCommands({
    back: useGoUp(list),
    editResource: channel.can_post && onEdit,
    deleteResource: channel.can_post && mayDelete && (() => setDeleting(true)),
  });

  return (
    <>
      <ScreenHeader title={resource.name} before={<Breadcrumb to={list} name={space.name} />}>
        {isPinned && <Badge tone="accent">pinned</Badge>}
        {hasDraft && <Badge tone="caution">unsaved draft</Badge>}
        {channel.can_post && <CommandButton command="editResource" />}
        {space.status === 'active' && (isHost || channel.can_post) && (
          <CommandMenu label="Resource actions" items={['pin', 'pinFirst', 'unpin', 'deleteResource']} />
        )}
      </ScreenHeader>
      <div className="flex shrink-0 flex-wrap items-center gap-3 border-b px-3 py-1.5 md:pl-5">
        <Select
          aria-label="Version"
          className="h-7 max-w-80"
          value={version}
          options={versions.map((each) => [each.version, `Version ${each.version}, by ${each.created_by}`])}
          onChange={(next) => choose(next === resource.current_version ? undefined : next)}
        />
        {shown && <Time at={shown.created_ts} as="ago" />}
        <span className="flex-1" />
        <Choice label="View" value={view} options={VIEWS} onChange={setView} />
      </div>
      <ContentPane>
        {shown && view === 'content' && <Markdown source={shown.content} />}
        {shown && before && view === 'changes' && (
          <Differences before={shown.version === '1' ? '' : before.content} after={shown.content} />
        )}
      </ContentPane>
      {deleting && (
        <DeleteResourceDialog
          resource={resource}
          onDeleted={() => navigate(list)}
          onClose={() => setDeleting(false)}
        />
      )}
    </>
  );
}
