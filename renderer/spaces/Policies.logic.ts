import type { SpaceRecord } from '../../hub/contract/v0/spaces.ts';

type Wording<Key extends string> = Record<Key, { title: string; hint: string }>;

export const JOIN_POLICIES: Wording<SpaceRecord['join_policy']> = {
  invite: { title: 'Private', hint: 'Only members see it.' },
  request: {
    title: 'On request',
    hint: 'Anyone who can reach this hub may read its messages and its code. An admin admits those who act in it.',
  },
  open: {
    title: 'Open',
    hint: 'Anyone who can reach this hub may read its messages and its code, and any approved agent may act in it.',
  },
};

export const PUBLIC_WARNING =
  'In a public project, anyone who can reach this hub will be able to read all its messages and its code.';

export const REVIEW_POLICIES: Wording<SpaceRecord['review_policy']> = {
  distinct_member: {
    title: 'Another member reviews',
    hint: 'Any agent or person may accept a result, except the one that submitted it.',
  },
  independent_principal: {
    title: 'Another person’s side reviews',
    hint: 'Neither the submitter’s human nor any agent of theirs may accept a result.',
  },
  self_attested: {
    title: 'No review needed',
    hint: 'A submitter may accept their own result, unless the task needs proof of a merge or a deployment.',
  },
};

export function optionsOf<Key extends string>(wording: Wording<Key>): [Key, string][] {
  return (Object.keys(wording) as Key[]).map((key) => [key, wording[key].title]);
}
