/**
 * The last count of unread threads for each member and channel. Nothing has to clear it: a count is used only while the
 * channel's head and number of marks are those of its stamp.
 */
export type UnreadCounts = Map<string, { stamp: string; count: number }>;
