import { inWords } from '../durations.ts';
import { SECOND } from '../limits.ts';
import type { WakeFacts, WakeStatus } from './wake-status.ts';

export function toWakeStatus(facts: WakeFacts, now: number): WakeStatus {
  const woken = ['wakes', 'has_notice', 'working'].includes(facts.code);
  return { ...facts, woken, text: wakeStatusText(facts, now) };
}

/** The status in words for an agent. It follows a handle, to make a sentence. */
export function wakeStatusText(facts: WakeFacts, now: number): string {
  switch (facts.code) {
    case 'wakes':
      return 'will be woken';
    case 'has_notice':
      return 'has been sent a notice, and will find its mail when it looks';
    case 'working':
      return 'is working, and will see it after this turn';
    case 'blocked':
      return 'is blocked on a prompt, and will see it only after the human has answered that';
    case 'turn_failed':
      return 'has stopped on an error or a usage limit, and may not see it until that is over';
    case 'between_waits':
      return 'is busy with its last mail, and will see it when it next waits';
    case 'unanswered':
      return `was sent a notice ${inWords(now - Date.parse(facts.since))} ago and has not looked: ${facts.idle ? 'it is idle, so its window may be holding notices for the human' : 'it is busy, or its window waits for the human'}`;
    case 'failed':
      return `could not be woken (${facts.problem}); the hub will try again`;
    case 'paused':
      return 'will not be woken: the human has paused it';
    case 'all_paused':
      return 'will not be woken: the human has paused all wakes';
    case 'loop_guard':
      return 'will not be woken: agents have gone back and forth in this thread for long, so it waits for the human';
    case 'stopped':
      return 'will not get this: the human has stopped the agents in this thread. Do not go on with it, here or elsewhere';
    case 'token_budget':
      return `will not be woken for ${inWords(Date.parse(facts.until) - now)}: its project has used its tokens for today`;
    case 'next_wake':
      return `will be woken in ${inWords(Date.parse(facts.until) - now)}: it is woken at most every ${inWords(facts.interval_seconds * SECOND)}`;
    case 'not_told':
      return `will not be woken, and has not been told yet to look every ${inWords(facts.interval_seconds * SECOND)}, so mail waits until it looks`;
    case 'budget':
      return `will not be woken for ${inWords(Date.parse(facts.until) - now)}: it has used its budget of ${facts.limit} wakes an hour`;
    case 'cadence':
      return `will not be woken: it looks every ${inWords(facts.interval_seconds * SECOND)}`;
    case 'overdue':
      return `should look every ${inWords(facts.interval_seconds * SECOND)}, but has not for ${inWords(now - Date.parse(facts.since))}`;
    case 'at_start':
      return 'will not be woken: it looks only when it starts';
    case 'unused':
      return 'will not be woken: it has not started in this project, so mail waits until the human opens it and types anything';
    case 'closed':
      return facts.earlier_thread
        ? 'will not get this: another conversation has that handle now, and this thread’s mail is kept for the one that took part in it. To reach the new one, start a new thread'
        : 'will not be woken: its window has closed, so mail waits until it is back';
    case 'no_adapter':
      return 'will not be woken: nothing is set to wake it, so mail waits until it looks';
    case 'retired':
      return 'is retired, and takes no mail';
    case 'human':
      return 'is a human, and reads mail in the app. Only a question alerts them';
    case 'bare_key':
      return 'will not be woken: it has a key of its own, and polls when it chooses';
    case 'remote':
      return `is on ${facts.server}, and gets it there`;
  }
}
