import * as z from 'zod';
import { line, nextCursor, nothing, paging, time } from '../fields.ts';
import { read, SPACE, write } from './declare.ts';
import { handle, pin, prose, resourceId } from './fields.ts';
import { space } from './spaces.ts';
import { MAX_PINS, MAX_RESOURCE_BYTES } from './terms.ts';

export const resourceName = line(200).trim();
export const content = prose(MAX_RESOURCE_BYTES);

const markdown = z.literal('text/markdown', { error: 'must be "text/markdown"' });
const given = {
  media_type: z
    .string()
    .overwrite((type) =>
      type
        .trim()
        .toLowerCase()
        .replace(/\s*;\s*charset=utf-8$/, ''),
    )
    .pipe(markdown)
    .optional(),
  content,
};

const stored = {
  media_type: markdown,
  content_hash: z.string().describe('SHA-256, in hexadecimal.'),
  byte_length: z.int(),
};

const resource = z.strictObject({
  id: resourceId,
  space: z.string(),
  name: z.string(),
  kind: z.literal('document'),
  ...stored,
  current_version: z.string(),
  created_by: handle,
  created_ts: time,
  updated_ts: time,
});
export type ResourceRecord = z.infer<typeof resource>;

const version = z.strictObject({ version: z.string(), ...stored, created_by: handle, created_ts: time });
export type VersionRecord = z.infer<typeof version>;

const RESOURCE = `${SPACE}/resources/{resource}` as const;

export const createResource = write(`${SPACE}/resources`, 'Add a Markdown document of up to 50,000 bytes', {
  input: z.strictObject({ name: resourceName, kind: z.literal('document').optional(), ...given }),
  output: resource,
});

export const listResources = read(`${SPACE}/resources`, 'List a Space’s Resources, newest first', {
  input: z.strictObject(paging(200, 1000)),
  output: z.strictObject({ resources: z.array(resource), next_cursor: nextCursor }),
});

export const getResource = read(RESOURCE, 'Read a Resource, with its current content', {
  input: nothing,
  output: resource.extend({ content: z.string() }),
});

export const renameResource = write(RESOURCE, 'Rename a Resource', {
  method: 'PATCH',
  input: z.strictObject({ name: resourceName }),
  output: resource,
});

export const addResourceVersion = write(`${RESOURCE}/versions`, 'Give a Resource new content', {
  description: 'Content that equals the current version’s adds none.',
  input: z.strictObject({
    ...given,
    base_version: z
      .string()
      .max(20)
      .optional()
      .describe('The version that you edited. If another has come since, this is refused.'),
  }),
  output: resource,
});

export const listResourceVersions = read(`${RESOURCE}/versions`, 'List a Resource’s versions, newest first', {
  input: z.strictObject(paging(100, 1000)),
  output: z.strictObject({ versions: z.array(version), next_cursor: nextCursor }),
});

export const getResourceVersion = read(
  `${RESOURCE}/versions/{version}`,
  'Read one version, by its number or its hash',
  {
    input: nothing,
    output: version.extend({ content: z.string() }),
  },
);

export const setSpacePins = write(`${SPACE}/pins`, 'Replace the front page’s pins, as the Owner or a Host', {
  input: z.strictObject({
    pinned_resources: z
      .array(pin)
      .max(MAX_PINS)
      .describe('Resources’ ids, and Markdown files of main as `repo:PATH`. The first is the README.'),
  }),
  output: space,
});

export const listSpacePins = read(`${SPACE}/pins`, 'Read what is pinned to the front page', {
  input: nothing,
  output: z.strictObject({
    pins: z.array(
      z.strictObject({
        pin: z.string(),
        name: z.string(),
        missing: z.boolean().describe('True for a file that main no longer has.'),
        content: z.string().nullable(),
      }),
    ),
  }),
});
