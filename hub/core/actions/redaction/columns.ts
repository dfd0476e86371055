import type { PlaceKind } from '../../../contract/companion/secrets.ts';
import { MAX_RESOURCE_BYTES } from '../../../contract/v0/terms.ts';

/** A table with columns that hold what a person or an agent wrote. A test fails for a column that is in no list. */
export interface TextTable {
  table: string;
  kind: PlaceKind;
  /** Columns that are rewritten, as plain text and as JSON. */
  text?: string[];
  json?: string[];
  /** Columns that are only reported, since other things depend on their value. Each has the words that name it. */
  fixed?: Record<string, string>;
  mostBytes?: number;
  /** SQL: a JSON list of each channel, thread and subject that the row `t` belongs to. */
  belongsTo?: string;
}

const IN_CHANNEL = 'json_array(json_array(t.channel_id, NULL, NULL))';
const inChannelOf = (connection: string): string =>
  `(SELECT json_group_array(json_array(channel_id, NULL, NULL)) FROM connections WHERE id = ${connection})`;
const ofEvent = (id: string): string =>
  `(SELECT json_group_array(json_array(channel_id, thread_id, subject)) FROM events WHERE id = ${id})`;

/** A file's thread is that of its message. One that was never sent has none. */
export const FILE_BELONGS_TO = `json_array(json_array(t.channel_id,
  (SELECT thread_id FROM messages m JOIN events USING (id) WHERE m.public_id = t.message), t.id))`;

const LABEL = 'the model, coding tool or worker that a message names';

/**
 * In the order in which they are cleaned. The log comes last, since it takes copies of the others' text until they are
 * clean.
 */
export const TEXT_TABLES: TextTable[] = [
  {
    table: 'tasks',
    kind: 'task',
    text: ['title', 'description'],
    json: ['paths', 'result', 'review', 'completion', 'closure'],
    belongsTo: `json_array(json_array(t.channel_id, t.thread_id, 'task:' || t.id))`,
  },
  {
    table: 'line_comments',
    kind: 'task',
    text: ['path', 'quote', 'body'],
    belongsTo: ofEvent('t.event_id'),
  },
  {
    table: 'landings',
    kind: 'task',
    text: ['branch', 'output'],
    json: ['problem'],
    belongsTo: ofEvent('t.result_id'),
  },
  {
    table: 'local_results',
    kind: 'status',
    text: ['branch'],
    fixed: { root: 'the path of a project', worktree: 'the path of an agent’s folder' },
  },
  { table: 'event_commits', kind: 'status', text: ['branch'], fixed: { root: 'the path of a project' } },
  {
    table: 'threads',
    kind: 'title',
    text: ['title', 'initial_title'],
    belongsTo: 'json_array(json_array(t.channel_id, t.id, NULL))',
  },
  {
    table: 'resources',
    kind: 'resource_name',
    text: ['name'],
    belongsTo: `json_array(json_array(t.channel_id, NULL, 'resource:' || t.id))`,
  },
  {
    table: 'contents',
    kind: 'resource_version',
    text: ['content'],
    mostBytes: MAX_RESOURCE_BYTES,
    belongsTo: `(SELECT json_group_array(json_array(channel_id, NULL, 'resource:' || id))
                 FROM resource_versions v JOIN resources ON id = resource_id WHERE v.hash = t.hash)`,
  },
  { table: 'attachments', kind: 'file_name', text: ['name', 'media_type'], belongsTo: FILE_BELONGS_TO },
  { table: 'questions', kind: 'choices', json: ['choices'], belongsTo: ofEvent('t.message_id') },
  {
    table: 'messages',
    kind: 'message',
    text: ['body', 'author_session'],
    json: ['attachments'],
    fixed: { model: LABEL, harness: LABEL, author_worker: LABEL, sent_to: LABEL },
    belongsTo: ofEvent('t.id'),
  },
  {
    table: 'channels',
    kind: 'channel',
    text: ['name'],
    belongsTo: 'json_array(json_array(t.id, NULL, NULL))',
  },
  {
    table: 'spaces',
    kind: 'channel',
    text: ['purpose', 'charter'],
    fixed: { slug: 'the address of a project' },
    belongsTo: IN_CHANNEL,
  },
  {
    table: 'rooms',
    kind: 'channel',
    text: ['purpose'],
    fixed: { name: 'the name of a named thread' },
    belongsTo: IN_CHANNEL,
  },
  {
    table: 'proposals',
    kind: 'proposal',
    text: ['purpose', 'rationale', 'reason'],
    fixed: { name: 'the name of a proposed thread' },
    belongsTo: IN_CHANNEL,
  },
  {
    table: 'tickets',
    kind: 'call',
    text: ['reason', 'path', 'body'],
    json: ['headers'],
    belongsTo: inChannelOf('t.connection_id'),
  },
  { table: 'executions', kind: 'call', text: ['path'], json: ['outcome'], belongsTo: IN_CHANNEL },
  {
    table: 'connections',
    kind: 'call',
    fixed: {
      name: 'a connection’s name',
      origin: 'a connection’s address',
      attach: 'a connection’s settings',
    },
  },
  { table: 'grants', kind: 'call', fixed: { path: 'the path of a grant on a connection' } },
  { table: 'devices', kind: 'profile', text: ['name'] },
  {
    table: 'members',
    kind: 'profile',
    text: ['name', 'bio'],
    json: ['capabilities'],
    fixed: {
      handle: 'a member’s handle',
      avatar: 'the address of a member’s picture',
      default_model: 'a member’s model',
      default_harness: 'a member’s coding tool',
    },
  },
  { table: 'activations', kind: 'profile', text: ['name'], json: ['capabilities'] },
  { table: 'seats', kind: 'status', fixed: { wake_command: 'an agent’s wake command' } },
  {
    table: 'seat_sessions',
    kind: 'status',
    text: ['doing', 'note'],
    fixed: { folder: 'the path of an agent’s folder' },
  },
  { table: 'prompt_answers', kind: 'status', json: ['detail'] },
  { table: 'wake_states', kind: 'status', text: ['problem'] },
  { table: 'transcripts', kind: 'status', fixed: { path: 'the path of an agent’s transcript' } },
  { table: 'wake_tests', kind: 'record', text: ['problem'] },
  { table: 'projects', kind: 'status', fixed: { name: 'a project’s name' } },
  {
    table: 'project_folders',
    kind: 'status',
    fixed: { root: 'the path of a project', path: 'the path of a project', remote: 'a project’s git remote' },
  },
  {
    table: 'project_settings',
    kind: 'status',
    fixed: {
      branch: 'a project’s branch',
      prepare: 'a project’s prepare command',
      check_command: 'a project’s check command',
      auto_model: 'a project’s model',
    },
  },
  {
    table: 'worktrees',
    kind: 'status',
    fixed: { root: 'the path of a project', path: 'the path of a worktree', branch: 'a worktree’s branch' },
  },
  {
    table: 'starts',
    kind: 'status',
    text: ['problem'],
    fixed: { folder: 'the path of a worktree', model: 'a started agent’s model' },
  },
  { table: 'former_slugs', kind: 'channel', fixed: { slug: 'an earlier address of a project' } },
  { table: 'seat_names', kind: 'profile', fixed: { name: 'a name that an agent has or had' } },
  { table: 'accounts', kind: 'profile', fixed: { email: 'a teammate’s email address' } },
  { table: 'credentials', kind: 'record', text: ['label'] },
  { table: 'webhooks', kind: 'record', text: ['problem'], fixed: { url: 'the address of a webhook' } },
  { table: 'message_sync', kind: 'record', text: ['reason'], belongsTo: ofEvent('t.event_id') },
  { table: 'link_gaps', kind: 'record', text: ['reason'], belongsTo: IN_CHANNEL },
  {
    table: 'events',
    kind: 'history',
    json: ['payload'],
    belongsTo: 'json_array(json_array(t.channel_id, t.thread_id, t.subject))',
  },
];

export const SNAPSHOT_TABLES: TextTable[] = [
  ...TEXT_TABLES,
  // The replies kept for retries can outlast the text that they quote.
  { table: 'receipts', kind: 'record', json: ['result'] },
  // Where a snapshot from before format 4 has what has since moved.
  { table: 'seats', kind: 'status', text: ['doing', 'note', 'problem'] },
  { table: 'crossings', kind: 'record', text: ['reason'], belongsTo: ofEvent('t.event_id') },
];
