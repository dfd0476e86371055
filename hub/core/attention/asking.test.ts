import { expect, test } from 'vitest';
import { readsAsRequest } from './asking.ts';

test.each([
  'Which one?',
  '**Postgres or SQLite?** Both would work.',
  '要删除吗？我在等。',
  'I need the staging password.',
  'Both work. Let me know which you prefer.',
  'Let me know if I should drop the table.',
  'Please confirm before I delete the branch.',
  'The migration is ready, and waits for your approval.',
  'I’m blocked: the token has expired.',
  'I can’t continue without the key.',
  'You’ll need to sign in to npm first.',
  'I will deploy once you approve.',
  'Done. Anything else? Also, should I tag it',
])('“%s” asks for something', (body) => {
  expect(readsAsRequest({ own_title: '', body })).toBe(true);
});

test.each([
  'Merged, and all tests pass.',
  'Done. Please let me know if you need anything else.',
  'Done. Let me know if you have any questions.',
  'Done. Is there anything else I can help with?',
  'Deployed. Nothing needs your attention, and no action required.',
  'It is live at https://example.com/cart?id=2 now.',
  'It now reads `paid ? total : 0`.\n```sql\nSELECT * FROM carts WHERE id = ?\n```',
  '> Can you fix the cart?\n\nFixed.',
])('“%s” only reports', (body) => {
  expect(readsAsRequest({ own_title: '', body })).toBe(false);
});
