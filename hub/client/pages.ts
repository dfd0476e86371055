/** Yields each page of a list, following `next_cursor` to the end. */
export async function* pages<Page extends { next_cursor: string | null }>(
  fetchPage: (cursor: string | undefined) => Promise<Page>,
): AsyncGenerator<Page> {
  let cursor: string | undefined;
  do {
    const page = await fetchPage(cursor);
    yield page;
    cursor = page.next_cursor ?? undefined;
  } while (cursor);
}

/** The rows under `field`, of every page. */
export async function allPages<
  Field extends string,
  Page extends { next_cursor: string | null } & Record<Field, unknown[]>,
>(field: Field, fetchPage: (cursor: string | undefined) => Promise<Page>): Promise<Page[Field][number][]> {
  const rows: Page[Field][number][] = [];
  for await (const page of pages(fetchPage)) rows.push(...page[field]);
  return rows;
}
