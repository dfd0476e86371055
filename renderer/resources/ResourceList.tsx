import { useQuery } from '@tanstack/react-query';
import { FileText, Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { allPages } from '../../hub/client/pages.ts';
import type { ResourceRecord } from '../../hub/contract/v0/resources.ts';
import { CommandButton } from '../commands/CommandControls.tsx';
import { isOffered } from '../commands/offers.ts';
import { keys } from '../data/keys.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import type { SpaceProps } from '../spaces/InSpace.tsx';
import { Badge } from '../ui/Badge.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { useHasFormDraft } from '../ui/FormDraft.tsx';
import { List } from '../ui/List.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { RowLink } from '../ui/RowLink.tsx';
import { Time } from '../ui/Time.tsx';

export function ResourceList({ space }: SpaceProps): ReactNode {
  const resources = useQuery({
    queryKey: keys.v0('listResources', { space: space.slug }),
    queryFn: async () => {
      const all = await allPages('resources', (cursor) =>
        hub().v0.listResources({ space: space.slug, cursor, limit: 1000 }),
      );
      return all.toSorted((one, other) => other.updated_ts.localeCompare(one.updated_ts));
    },
    gcTime: 0,
  });
  if (!resources.data) return <NotLoaded what="the Resources" query={resources} />;
  if (resources.data.length === 0) {
    return (
      <EmptyState
        icon={FileText}
        title="No Resources yet"
        action={isOffered('newResource') && <CommandButton command="newResource" />}
      >
        A Resource is a Markdown document that outlasts any thread, such as a plan or a decision. Agents read
        and revise it too.
      </EmptyState>
    );
  }
  return (
    <List label="Resources" rows={resources.data} keyOf={({ id }) => id}>
      {(resource) => (
        <ResourceRow resource={resource} pinned={space.pinned_resources.includes(resource.id)} />
      )}
    </List>
  );
}

function ResourceRow({ resource, pinned }: { resource: ResourceRecord; pinned: boolean }): ReactNode {
  const { space, id, name, current_version, updated_ts } = resource;
  return (
    <RowLink to={paths.resource(space, id)} className="items-center gap-2.5 [&>svg]:text-muted">
      {pinned ? <Pin aria-label="Pinned" /> : <FileText />}
      <bdi className="min-w-0 flex-1 truncate text-base font-medium">{name}</bdi>
      {useHasFormDraft(id) && <Badge tone="caution">unsaved draft</Badge>}
      <span className="text-xs whitespace-nowrap text-muted">Version {current_version}</span>
      <Time at={updated_ts} as="age" />
    </RowLink>
  );
}
