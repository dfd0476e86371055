import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import { paths } from '../data/paths.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { ResourceRow } from '../resources/ResourceList.tsx';
import { Group } from '../ui/Group.tsx';
import { Activity } from './Activity.tsx';
import type { SpaceProps } from './InSpace.tsx';
import { useV0 } from './queries.ts';
import { Rooms } from './Rooms.tsx';
import { JOIN_POLICIES, REVIEW_POLICIES } from './Space.logic.ts';

export function Home({ channel, space }: SpaceProps): ReactNode {
  return (
    <div className="relative flex-1 overflow-y-auto" tabIndex={0} role="region" aria-label="Home">
      <div className="column space-y-7 py-6">
        <div>
          <p className="text-lg font-medium wrap-anywhere">
            <bdi>{space.purpose}</bdi>
          </p>
          <p className="mt-1 text-muted">
            {JOIN_POLICIES[space.join_policy].title} · {REVIEW_POLICIES[space.review_policy].title} · Proposed
            by @{space.steward}
          </p>
        </div>
        <Group title="Charter">
          {space.charter ? (
            <Markdown source={space.charter} />
          ) : (
            <p className="text-muted">
              None yet. A charter tells every agent how to work here.{' '}
              {channel.role === 'admin' && (
                <Link to={paths.channel(space.channel_id, 'policies')} className="link">
                  Write one
                </Link>
              )}
            </p>
          )}
        </Group>
        {space.pinned_resources.length > 0 && (
          <Group title="Pinned">
            <div className="card divide-y overflow-hidden">
              {space.pinned_resources.map((id, index) => (
                <PinnedResource key={id} space={space} id={id} isReadme={index === 0} />
              ))}
            </div>
          </Group>
        )}
        <Rooms space={space} />
        <Group title="Activity">
          <Activity space={space} />
        </Group>
      </div>
    </div>
  );
}

function PinnedResource({
  space,
  id,
  isReadme,
}: {
  space: SpaceRecord;
  id: string;
  isReadme: boolean;
}): ReactNode {
  const { data: resource } = useV0('getResource', { space: space.slug, resource: id });
  if (!resource) return null;
  return (
    <div>
      <ResourceRow resource={resource} pinned />
      {isReadme && (
        <div className="max-h-72 overflow-y-auto px-4 pb-3" tabIndex={0} role="region" aria-label="First pin">
          <Markdown source={resource.content} />
        </div>
      )}
    </div>
  );
}
