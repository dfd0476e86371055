import type { ActivityReport, Turn } from '../../../contract/companion/activity.ts';
import { SECOND } from '../../../contract/limits.ts';
import type { Activity, KeptTurn } from '../../base/state/activity.ts';

const MOST_TURNS = 20;
const MOST_CHARACTERS = 4000;

/** A tool may put words of its own around a notice. */
const NOTICE = /\bBelfry notice \d+: /;

/** How long after a turn's end the process that tells its words may have started. */
const LATENESS = 5 * SECOND;

function runningTurn({ turns }: Activity): KeptTurn | undefined {
  const turn = turns.at(-1);
  return turn?.outcome === 'running' ? turn : undefined;
}

/** Begins the turn that a report tells of, unless it has begun, and gives it the report's words. */
export function noteTurn(activity: Activity, report: ActivityReport, at: string): void {
  const { state, asked, last_words, by_notice, turn: id } = report;
  const turn = findTurn(activity, report, at);
  if (!turn && asked === undefined && !last_words && state !== 'working') return;

  const noted = turn ?? beginTurn(activity, at);
  noted.id ??= id;
  if (asked) noted.asked = shorten(asked);
  if (asked !== undefined) noted.by_notice = by_notice ?? NOTICE.test(asked);
  if (last_words) noted.last_words = shorten(last_words);
  // Words can be all that the hub has heard of a turn, as when it started after the turn's end.
  if (!turn && last_words && (state ?? activity.reported) !== 'working') endTurn(activity, 'finished', at);
}

function findTurn(
  activity: Activity,
  { state, asked, turn: id }: ActivityReport,
  at: string,
): KeptTurn | undefined {
  const { turns } = activity;
  const running = runningTurn(activity);
  const isBlank = (turn: KeptTurn): boolean => !turn.id && turn.asked === null && turn.last_words === null;
  if (id === undefined) {
    // A tool may say that it works before it says on what.
    if (asked !== undefined) return running && isBlank(running) ? running : undefined;
    return state === 'working' ? running : turns.at(-1);
  }

  const blankAt = (time: number): KeptTurn | undefined =>
    turns.find((turn) => isBlank(turn) && (turn.ended_at === null || Date.parse(turn.ended_at) >= time));
  const named = turns.findLast((turn) => turn.id === id);
  return (
    named ??
    blankAt(Date.parse(at)) ??
    blankAt(Date.parse(at) - LATENESS) ??
    (asked === undefined ? running : undefined)
  );
}

function beginTurn(activity: Activity, at: string): KeptTurn {
  endTurn(activity, 'finished', at);
  activity.unseen = false;
  const turn: KeptTurn = {
    started_at: at,
    ended_at: null,
    outcome: 'running',
    asked: null,
    last_words: null,
    by_notice: false,
  };
  activity.turns = [...activity.turns, turn].slice(-MOST_TURNS);
  return turn;
}

/** A tool may say that a turn has ended before it says that the turn did not finish. */
export function endTurn(activity: Activity, outcome: Turn['outcome'], at: string): void {
  const isCorrection = activity.unseen && (outcome === 'interrupted' || outcome === 'failed');
  const turn = isCorrection ? activity.turns.at(-1) : runningTurn(activity);
  if (!turn) return;
  // A tool may give its times in whole seconds.
  Object.assign(turn, { outcome, ended_at: turn.ended_at ?? (at > turn.started_at ? at : turn.started_at) });
  activity.unseen = outcome === 'finished';
}

/** At a space where there is one, so that no part of a secret is left for redaction to miss. */
function shorten(text: string): string {
  if (text.length <= MOST_CHARACTERS) return text.toWellFormed();
  const end = text.lastIndexOf(' ', MOST_CHARACTERS);
  return `${text.slice(0, end > 0 ? end : MOST_CHARACTERS).toWellFormed()}…`;
}
