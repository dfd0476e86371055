import type { ReactNode } from 'react';
import type { ChannelSummary } from '../../hub/contract/companion/reading.ts';
import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';
import { isNotFound, useChannels, useV0 } from '../data/queries.ts';
import { NotFound } from '../navigation/NotFound.tsx';
import { NotLoaded } from '../ui/Problem.tsx';

export interface SpaceProps {
  channel: ChannelSummary;
  space: SpaceRecord;
}

/** Loads a Space by its slug, for what is shown inside it. */
export function InSpace({
  slug,
  children,
}: {
  slug: string;
  children: (props: SpaceProps) => ReactNode;
}): ReactNode {
  const space = useV0('getSpace', { space: slug });
  const channel = useChannels().data?.find(({ channel_id }) => channel_id === space.data?.channel_id);
  if (isNotFound(space)) return <NotFound what="project" />;
  return space.data && channel ? (
    children({ channel, space: space.data })
  ) : (
    <NotLoaded what="the project" query={space} />
  );
}
