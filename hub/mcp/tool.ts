import * as z from 'zod';
import type { Answer } from '../agent/answer.ts';
import type { AgentContext } from '../agent/context.ts';
import type { AgentPart } from '../contract/companion/optional-parts.ts';
import { parseInput } from '../contract/parse.ts';
import { asDeclared } from '../contract/tool-arguments.ts';

export interface Tool {
  description: string;
  input: z.ZodObject;
  /** The tool is listed only while this is in use. It answers a call at any time. */
  needs?: AgentPart;
  run: (context: AgentContext, given: Record<string, unknown>) => Promise<Answer>;
}

export function tool<Shape extends z.ZodRawShape>(
  description: string,
  shape: Shape,
  verb: (context: AgentContext, input: z.output<z.ZodObject<Shape>>) => Promise<Answer>,
): Tool {
  const input = z.strictObject(shape);
  return {
    description,
    input,
    run: (context, given) => verb(context, parseInput(input, asDeclared(input, given))),
  };
}

export const text = z.string();
export const maybe = text.optional();
export const number = z.number().optional();
export const list = z.array(text).optional();
