import { Validator } from '@seriousme/openapi-schema-validator';
import { expect, test } from 'vitest';
import { openApiDocument } from './openapi.ts';
import { operations } from './operations.ts';

const served = () => JSON.parse(JSON.stringify(openApiDocument('http://127.0.0.1:7411')));

test('the document is valid OpenAPI 3.1', async () => {
  const validator = new Validator();
  expect(await validator.validate(served())).toEqual({ valid: true });
  expect(validator.version).toBe('3.1');

  const broken = served();
  delete broken.paths['/v1/me'].get.responses[200].description;
  expect((await validator.validate(broken)).valid).toBe(false);
});

test('every operation is there once, at its method and path', () => {
  const { paths } = served();
  for (const [name, { method, path }] of Object.entries(operations)) {
    expect(paths[path][method.toLowerCase()].operationId).toBe(name);
  }
});

test('inputs go where the hub reads them', () => {
  const { paths } = served();
  const upload = paths['/v1/channels/{channel_id}/attachments'].post;
  expect(upload.parameters).toMatchObject([
    { name: 'channel_id', in: 'path', required: true },
    { name: 'name', in: 'query', required: true },
    { name: 'Idempotency-Key', in: 'header' },
  ]);
  expect(Object.keys(upload.requestBody.content)).toEqual(['*/*']);

  const positions = paths['/v1/inbox'].get.parameters.find(({ name }: any) => name === 'positions');
  expect(positions).toMatchObject({ required: false, content: { 'application/json': {} } });

  const { schema } = paths['/v1/channels'].post.requestBody.content['application/json'];
  expect(schema).toMatchObject({ required: ['name'], additionalProperties: false });
});

test('replies are listed by status, and an operation that is gone has no success', () => {
  const { paths } = served();
  expect(paths['/v1/auth'].post.responses[409].description).toBe('NONCE_REUSED');
  expect(Object.keys(paths['/v1/threads/{thread}.md'].get.responses[200].content)).toEqual(['text/markdown']);

  const { deprecated, responses } = paths['/v1/inbox/ack'].post;
  expect([deprecated, responses[200], responses[410].description]).toEqual([
    true,
    undefined,
    'ACK_DEPRECATED',
  ]);
});
