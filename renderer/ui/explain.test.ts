import { readFile } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import * as z from 'zod';
import { ApiError, invalid } from '../../hub/contract/errors.ts';
import { explain } from './explain.ts';

const LABELS = new Map([
  ['public_url', 'Address that others use'],
  ['issuer', 'Issuer'],
]);

test.each([
  [invalid('public_url', 'must start with https://'), '“Address that others use” must start with https://.'],
  [invalid('provider.issuer', 'is required'), '“Issuer” is required.'],
  [
    invalid('certificate, private_key', 'give both, or neither'),
    'The certificate and the private key: give both, or neither.',
  ],
  [
    invalid('name', 'is taken; choose another; proofs.2.url: is too long'),
    'The name is taken; choose another.\nThe URL is too long.',
  ],
  [
    new ApiError('UPSTREAM_REFUSED', 'hub.example says: needs its secret, in proof.secret.', {
      reason: 'PROOF_FAILED',
    }),
    'The secret is missing or wrong. Ask whoever gave you the link for it.',
  ],
  [new ApiError('CONFLICT', 'shop has agents at work: @a.'), 'shop has agents at work: @a.'],
])('a refusal names the field as the form does: %s', (error, text) => {
  expect(explain(error, LABELS)).toBe(text);
});

test('a system’s error is told by its cause', async () => {
  const error: unknown = await readFile('/no/such/file').catch((thrown: unknown) => thrown);
  expect(explain(error)).toBe('There is no such file or folder: /no/such/file.');
  expect(explain(new DOMException('Write permission denied.', 'NotAllowedError'))).toBe(
    'Permission was denied.',
  );
});

test('any other error’s message goes to the console, and not to the screen', () => {
  using log = vi.spyOn(console, 'error').mockImplementation(() => {});
  const errors = [z.number().safeParse(null).error, new TypeError('x is not a function'), 'text'];
  expect(errors.map((error) => explain(error))).toEqual(
    ['ZodError', 'TypeError', 'Error'].map((kind) => `Belfry met a fault that it did not expect (${kind}).`),
  );
  expect(log.mock.calls.flat()).toEqual(errors);
});
