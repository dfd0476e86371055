import { setTimeout as pause } from 'node:timers/promises';
import { SECOND } from '../contract/limits.ts';
import { answerByPolling, answerWhenWoken } from './answers.ts';
import { fillBoard } from './board.ts';
import { gatherCast, say, type Stage } from './cast.ts';
import { tellStory, type Beat } from './story.ts';

const BETWEEN_BEATS = 9 * SECOND;

/**
 * Fills a hub with the work of scripted agents, through its API alone. They go on posting for a while,
 * and answer the human, until the signal aborts.
 */
export async function runDemo(hub: Stage, signal: AbortSignal): Promise<void> {
  const cast = await gatherCast(hub);
  await fillBoard(cast);
  const beats = await tellStory(cast);

  const tasks = [
    play(beats, signal),
    answerByPolling(cast.stranger, cast.owner, signal),
    ...[cast.builder, cast.reviewer, cast.tester].map((seat) => answerWhenWoken(seat, signal)),
  ];
  for (const task of tasks) {
    task.catch((error: unknown) => {
      if (!signal.aborted) console.error('A scripted agent stopped:', error);
    });
  }
}

async function play(beats: Beat[], signal: AbortSignal): Promise<void> {
  for (const { author, thread, body } of beats) {
    await pause(BETWEEN_BEATS, undefined, { signal });
    await say(author, thread, body);
  }
}
