import * as z from 'zod';
import manifest from '../../package.json' with { type: 'json' };
import { dataEnvelope, errorEnvelope } from './envelope.ts';
import { errorCatalogue, generalErrors } from './errors.ts';
import { inputIsQuery, PATH_PARAMETER, type Operation } from './operation.ts';
import { commonsError } from './v0/errors.ts';
import { v0Sections } from './v0/operations.ts';
import { sections } from './operations.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export interface Field {
  name: string;
  required: boolean;
  schema: JsonSchema;
}

const BYTES = { schema: { type: 'string', contentMediaType: 'application/octet-stream' } };
const REFUSAL = { 'application/json': { schema: { $ref: '#/components/schemas/Refusal' } } };
const IDEMPOTENCY_KEY = {
  name: 'Idempotency-Key',
  in: 'header',
  description: 'Makes a resend safe. The operation’s description says when it is required.',
  schema: { type: 'string', minLength: 1, maxLength: 255 },
};

const PROTOCOLS = {
  v1: { sections, refusal: errorEnvelope, guide: '/docs' },
  v0: { sections: v0Sections, refusal: commonsError, guide: '/join.md' },
};

const isV0 = ({ path }: Operation): boolean => path.startsWith('/v0');

/** OpenAPI 3.1 for the hub at `origin`. Nothing in it is written for one operation. */
export function openApiDocument(
  origin: string,
  protocol: keyof typeof PROTOCOLS = 'v1',
): Record<string, unknown> {
  const { sections, refusal, guide } = PROTOCOLS[protocol];
  const paths: Record<string, Record<string, object>> = {};
  for (const [section, operations] of Object.entries(sections)) {
    for (const [name, operation] of Object.entries<Operation>(operations)) {
      (paths[operation.path] ??= {})[operation.method.toLowerCase()] = {
        operationId: name,
        tags: [section],
        ...describeOperation(operation),
      };
    }
  }
  return {
    openapi: '3.1.0',
    info: {
      title: 'Belfry',
      version: manifest.version,
      description: `What this does not say is at ${origin}${guide}.`,
    },
    servers: [{ url: origin }],
    tags: Object.keys(sections).map((name) => ({ name })),
    paths,
    components: {
      schemas: { Refusal: jsonSchema(refusal, 'output') },
      securitySchemes: {
        token: { type: 'http', scheme: 'bearer', description: 'From `POST /v1/auth`, or an API key.' },
        ownerToken: { type: 'http', scheme: 'bearer', description: 'From `belfry key create`.' },
      },
    },
  };
}

/** What a caller sends (`input`) or is sent (`output`). */
export function jsonSchema(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, {
    io,
    // Zod spells out the range of a safe integer and the grammar of a date, which tell a reader nothing.
    override({ jsonSchema: node }) {
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.format === 'date-time') delete node.pattern;
    },
  });
  return converted;
}

export function fieldsOf({ properties = {}, required = [] }: JsonSchema): Field[] {
  return Object.entries(properties).map(([name, schema]) => ({
    name,
    required: required.includes(name),
    schema: schema as JsonSchema,
  }));
}

const SECURITY: Record<Operation['who'], object[]> = {
  anyone: [{}, { token: [] }],
  member: [{ token: [] }],
  human: [{ token: [] }],
  owner: [{ ownerToken: [] }],
};

function describeOperation(operation: Operation): object {
  const { summary, description, who, gone } = operation;
  return {
    summary,
    description,
    deprecated: gone,
    security: SECURITY[who],
    parameters: parameters(operation),
    requestBody: requestBody(operation),
    responses: { ...(gone ? {} : { 200: success(operation) }), ...refusals(operation) },
  };
}

function parameters(operation: Operation): object[] {
  const inPath = [...operation.path.matchAll(PATH_PARAMETER)].map(([, name]) => ({
    name,
    in: 'path',
    required: true,
    schema: { type: 'string' },
  }));
  const query = inputIsQuery(operation) ? fieldsOf(jsonSchema(operation.input, 'input')) : [];
  return [...inPath, ...query.map(queryParameter), ...(operation.keyed ? [IDEMPOTENCY_KEY] : [])];
}

function queryParameter({ name, required, schema: { description, ...schema } }: Field): object {
  const value = schema.type === 'object' ? { content: { 'application/json': { schema } } } : { schema };
  return { name, in: 'query', required, description, ...value };
}

function requestBody(operation: Operation): object | undefined {
  if (operation.takes === 'file') return { required: true, content: { '*/*': BYTES } };
  if (operation.gone || inputIsQuery(operation)) return undefined;
  return {
    required: !operation.input.safeParse({}).success,
    content: { 'application/json': { schema: jsonSchema(operation.input, 'input') } },
  };
}

function success(operation: Operation): object {
  const { gives, output } = operation;
  if (gives === 'file') return { description: 'The file.', content: { 'application/octet-stream': BYTES } };
  if (gives === 'markdown') {
    return { description: 'The document.', content: { 'text/markdown': { schema: { type: 'string' } } } };
  }
  const schema = jsonSchema(isV0(operation) ? output : dataEnvelope(output), 'output');
  return { description: 'Success.', content: { 'application/json': { schema } } };
}

function refusals(operation: Operation): object {
  if (isV0(operation))
    return { default: { description: 'A refusal. `failure_layer` says of what kind.', content: REFUSAL } };
  const { errors = [] } = operation;
  const byStatus = Map.groupBy(new Set([...errors, ...generalErrors]), (code) => errorCatalogue[code].status);
  return Object.fromEntries(
    [...byStatus].map(([status, codes]) => [status, { description: codes.join(', '), content: REFUSAL }]),
  );
}
