import * as z from 'zod';
import { operation } from '../operation.ts';
import { AGENT_PARTS } from './optional-parts.ts';

const folder = z.string().min(1).max(2048).describe('An absolute path.');
const parts = z.array(z.enum(AGENT_PARTS)).max(AGENT_PARTS.length);

export const findOwnersProject = operation({
  method: 'POST',
  path: '/companion/folders/lookups',
  summary: 'Say which project a folder belongs to',
  who: 'owner',
  input: z.strictObject({
    folder,
    create: z.boolean().default(false).describe('Make the project, if the folder is in a new repository.'),
  }),
  output: z.strictObject({
    project: z.string().nullable(),
    folder: z.string().describe('The top of its worktree.'),
  }),
});

export const awaitUsableParts = operation({
  method: 'POST',
  path: '/companion/folders/usable-parts',
  summary: 'Say whether the agents of a folder’s project have a repository or a connection to use',
  description: '`belfry mcp` lists its tools for those only while they do.',
  who: 'owner',
  input: z.strictObject({
    folder,
    known: parts.default([]),
    wait: z
      .number()
      .min(0)
      .max(3600)
      .default(0)
      .describe('Seconds to wait for an answer other than `known`.'),
  }),
  output: z.strictObject({ parts }),
});
