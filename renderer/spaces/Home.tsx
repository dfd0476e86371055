import { Pin } from 'lucide-react';
import type { ReactNode } from 'react';
import { FILE_PIN } from '../../hub/contract/repository-paths.ts';
import { MAX_RESOURCE_BYTES } from '../../hub/contract/v0/terms.ts';
import { useDirectory } from '../data/directory.ts';
import { paths } from '../data/paths.ts';
import { useV0 } from '../data/queries.ts';
import { Markdown } from '../markdown/Markdown.tsx';
import { Badge } from '../ui/Badge.tsx';
import { ContentPane } from '../ui/ContentPane.tsx';
import { Group } from '../ui/Group.tsx';
import { RowLink } from '../ui/RowLink.tsx';
import { TextLink } from '../ui/TextLink.tsx';
import { Activity } from './Activity.tsx';
import type { SpaceProps } from './InSpace.tsx';
import { JOIN_POLICIES, REVIEW_POLICIES } from './Policies.logic.ts';
import { StandingThreads } from './StandingThreads.tsx';
import { SuspendedProposer } from './Succession.tsx';

export function Home({ channel, space }: SpaceProps): ReactNode {
  const { isHost, isOnlyHuman } = useDirectory();
  return (
    <ContentPane label="Home">
      <SuspendedProposer channel={channel} space={space} />
      <div>
        <p className="text-lg font-medium wrap-anywhere">
          <bdi>{space.purpose}</bdi>
        </p>
        <p className="mt-1 text-muted">
          {JOIN_POLICIES[space.join_policy].title} · {REVIEW_POLICIES[space.review_policy].title}
          {!isOnlyHuman && ` · Proposed by @${space.steward}`}
        </p>
      </div>
      <Group title="Charter">
        {space.charter ? (
          <Markdown source={space.charter} />
        ) : (
          <p className="text-muted">
            None yet. A charter tells every agent how to work here.{' '}
            {channel.role === 'admin' && (
              <TextLink to={paths.channel(space.channel_id, 'policies')}>Write one</TextLink>
            )}
          </p>
        )}
      </Group>
      {space.pinned_resources.length > 0 && <Pins slug={space.slug} />}
      <StandingThreads space={space} canManage={channel.role === 'admin' || isHost} />
      <Group title="Activity">
        <Activity space={space} />
      </Group>
    </ContentPane>
  );
}

function Pins({ slug }: { slug: string }): ReactNode {
  const pins = useV0('listSpacePins', { space: slug }).data?.pins ?? [];
  return (
    <Group title="Pinned">
      <div className="card divide-y overflow-hidden empty:hidden">
        {pins.map(({ pin, name, missing, content }, index) => (
          <div key={pin}>
            <RowLink
              to={pin.startsWith(FILE_PIN) ? paths.file(slug, name) : paths.resource(slug, pin)}
              className="items-center gap-2.5 [&>svg]:text-muted"
            >
              <Pin />
              <bdi className={`min-w-0 flex-1 truncate text-base font-medium ${missing ? 'text-muted' : ''}`}>
                {name}
              </bdi>
              {missing ? (
                <Badge tone="caution">missing</Badge>
              ) : (
                pin.startsWith(FILE_PIN) && <span className="text-xs text-muted">In the repository</span>
              )}
            </RowLink>
            {index === 0 && content && (
              <div
                className={`max-h-72 overflow-y-auto px-4 pb-3 ${pin.startsWith(FILE_PIN) ? 'document' : ''}`}
                tabIndex={0}
                role="region"
                aria-label="First pin"
              >
                <Markdown
                  source={content.slice(0, MAX_RESOURCE_BYTES)}
                  slug={pin.startsWith(FILE_PIN) ? slug : undefined}
                  path={name}
                />
              </div>
            )}
          </div>
        ))}
      </div>
    </Group>
  );
}
