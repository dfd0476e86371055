import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { KIB } from '../../contract/limits.ts';
import { readLastLines } from '../last-lines.ts';

interface Block {
  type?: string;
  id?: string;
  tool_use_id?: string;
  name?: string;
  input?: unknown;
  is_error?: boolean;
}

/** A line of the type `call-started` has the call's `name` and `input`. */
interface Line extends Pick<Block, 'type' | 'name' | 'input'> {
  timestamp?: string;
  /** Beside a result. Its source is `hook`, or such as `user_temporary` and `user_reject`. */
  permissionDecision?: { source?: unknown };
  message?: { content?: unknown };
}

export interface ToolCall {
  tool: string;
  input: Record<string, unknown>;
  transcript: string;
  /** The subagent that made it, or empty. */
  agent: string;
}

interface Progress {
  /** Whether it has begun or ended. Only a call that changes something, and is not a subagent's, says that it has begun. */
  isDecided: boolean;
  result?: { hasRun: boolean; answeredBy?: 'owner' | 'terminal' };
}

function answererOf(source: unknown): 'owner' | 'terminal' | undefined {
  if (source === 'hook') return 'owner';
  return String(source).startsWith('user') ? 'terminal' : undefined;
}

/** What has become of a call since `time`. It has no result until each recent call like it has its own. */
export function progressOf({ tool, input, transcript, agent }: ToolCall, time: number): Progress {
  const file = agent
    ? join(transcript.replace(/\.jsonl$/, ''), 'subagents', `agent-${agent}.jsonl`)
    : transcript;
  const lines: Line[] = readLastLines(file, 256 * KIB).lines;
  const isRecent = ({ timestamp = '' }: Line): boolean => Date.parse(timestamp) >= time;
  const isCall = (type: string, each: Block): boolean =>
    each.type === type && each.name === tool && isDeepStrictEqual(each.input, input);

  const blocks = lines.flatMap((line) => {
    const content = Array.isArray(line.message?.content) ? (line.message.content as Block[]) : [];
    return content.map((block) => ({ ...block, line }));
  });
  const results = blocks
    .filter((block) => isCall('tool_use', block))
    .map(({ id }) => blocks.find(({ tool_use_id }) => tool_use_id === id));
  const last = results.every((each) => each !== undefined) && results.findLast(({ line }) => isRecent(line));
  if (!last) return { isDecided: lines.some((line) => isCall('call-started', line) && isRecent(line)) };
  const answeredBy = answererOf(last.line.permissionDecision?.source);
  return { isDecided: true, result: { hasRun: !last.is_error, answeredBy } };
}
