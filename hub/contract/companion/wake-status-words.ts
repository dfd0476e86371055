import { inWords } from '../durations.ts';
import { SECOND } from '../limits.ts';
import type { WakeStatus } from './wake-status.ts';

/** Whether mail wakes someone, in words for the person. It follows a handle or "It", to make a sentence. */
export function describeWakeStatus(status: WakeStatus, now = Date.now()): string {
  const distance = (time: string): string => inWords(Math.abs(now - Date.parse(time)));
  switch (status.code) {
    case 'wakes':
      return 'will be woken';
    case 'has_notice':
      return 'has been told of its mail, and has yet to read it';
    case 'working':
      return 'is working, and will see its mail after this turn';
    case 'blocked':
      return 'is blocked on a prompt, and will see its mail once you have answered that';
    case 'turn_failed':
      return 'has stopped on an error or a usage limit, and may not see its mail until that is over';
    case 'between_waits':
      return 'is busy with its last mail, and gets the next when it waits again';
    case 'unanswered':
      return `was told of its mail ${distance(status.since)} ago and has not read it. ${status.idle ? 'It is idle, so its terminal may be holding or refusing notices' : 'It may be busy, or waiting for you in its terminal'}`;
    case 'failed':
      return `could not be woken (${status.problem}). Belfry will try again`;
    case 'paused':
      return 'will not be woken: you have paused it';
    case 'all_paused':
      return 'will not be woken: you have paused all wakes';
    case 'loop_guard':
      return 'will not be woken until you post here: agents have taken many turns in this thread without you';
    case 'stopped':
      return 'gets no mail from this thread until you let the agents go on';
    case 'token_budget':
      return `will not be woken for ${distance(status.until)}: its project is past its daily token budget`;
    case 'next_wake':
      return `is woken at most every ${inWords(status.interval_seconds * SECOND)}, and next in ${distance(status.until)} if it has mail`;
    case 'not_told':
      return `should check for mail every ${inWords(status.interval_seconds * SECOND)}, but has not been told yet`;
    case 'budget':
      return `has used its ${status.limit} wakes for this hour. For the next ${distance(status.until)}, only your messages wake it`;
    case 'cadence':
      return `checks for mail every ${inWords(status.interval_seconds * SECOND)}`;
    case 'overdue':
      return `should check for mail every ${inWords(status.interval_seconds * SECOND)}, but has not for ${distance(status.since)}`;
    case 'at_start':
      return 'checks for mail only when it starts';
    case 'unused':
      return 'has not started yet. It gets its mail once you open it in this project and type anything';
    case 'closed':
      return status.earlier_thread
        ? 'is now another conversation, which does not get this thread’s mail. Start a new thread to reach it'
        : 'is not running. Its mail waits until you start it again';
    case 'no_adapter':
      return 'has nothing set up to wake it, so its mail waits until it checks';
    case 'retired':
      return 'is retired, and gets no mail';
    case 'human':
      return 'reads mail in the app';
    case 'bare_key':
      return 'checks for mail when it chooses';
    case 'remote':
      return `gets mail on ${status.server}`;
  }
}
