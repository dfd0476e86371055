import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { ProjectRecord } from '../../hub/contract/companion/projects.ts';
import { isUnderWay } from '../../hub/contract/companion/start-terms.ts';
import type { StartRecord } from '../../hub/contract/companion/starts.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { useDirectory } from '../data/directory.ts';
import { keys } from '../data/keys.ts';
import { hub } from '../data/session.ts';

/** A prepare command's output comes with no event. */
const OUTPUT_EVERY = 500;

export function useProjects(): UseQueryResult<Output<'listProjects'>> {
  return useQuery({
    queryKey: keys.projects,
    queryFn: () => hub().listProjects(),
    enabled: useDirectory().isSupervisor,
  });
}

/** The project that a Space belongs to, if agents can be started there. */
export function useProjectOf(slug: string | null | undefined): ProjectRecord | undefined {
  return useProjects().data?.projects.find(
    ({ name, joined, archived }) => !archived && [name, ...joined].includes(slug ?? ''),
  );
}

export function useStarts(): Output<'listStarts'> | undefined {
  return useQuery({
    queryKey: keys.starts,
    queryFn: () => hub().listStarts(),
    enabled: useDirectory().isSupervisor,
    refetchInterval: ({ state }) => (state.data?.starts.some(isUnderWay) ? OUTPUT_EVERY : false),
  }).data;
}

/** False while no coding tool is connected that Belfry can start. */
export function useCanStart(): boolean {
  return useStarts()?.tools.some(({ connected }) => connected) ?? false;
}

export function useStart(id: number | undefined): StartRecord | undefined {
  return useQuery({
    queryKey: [...keys.starts, id],
    queryFn: () => hub().getStart({ start: String(id) }),
    enabled: id !== undefined,
    refetchInterval: ({ state }) => (state.data && isUnderWay(state.data) ? OUTPUT_EVERY : false),
  }).data;
}
