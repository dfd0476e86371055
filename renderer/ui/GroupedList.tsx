import type { ReactNode } from 'react';
import { List } from './List.tsx';

interface Grouped {
  id: string;
  group: string;
  row: ReactNode;
}

/** A `List` with a heading above each run of rows of one group. */
export function GroupedList({ label, rows }: { label: string; rows: Grouped[] }): ReactNode {
  const withHeadings = [...Map.groupBy(rows, ({ group }) => group)].flatMap(([group, members]) => [
    {
      id: `heading ${group}`,
      row: (
        <h2 className="bg-sunken px-4 py-1.5 text-xs font-semibold text-soft md:-mx-1 md:px-5">
          <bdi>{group}</bdi>{' '}
          <span className="ml-1 font-normal text-muted tabular-nums">{members.length}</span>
        </h2>
      ),
    },
    ...members,
  ]);
  return (
    <List label={label} rows={withHeadings} keyOf={({ id }) => id}>
      {({ row }) => row}
    </List>
  );
}
