import type { Need } from '../../contract/companion/attention.ts';
import type { Outlook, SeatRecord } from '../../contract/companion/seats.ts';
import { MINUTE } from '../../contract/limits.ts';
import type { Input, Output } from '../../contract/operations.ts';
import type { Actor, MemberCall } from '../call.ts';
import { READABLE_CHANNELS } from '../channels/access.ts';
import { timestamp } from '../clock.ts';
import { append } from '../events/log.ts';
import type { Hub } from '../hub.ts';
import { pendingInvitations } from '../invites/invites.ts';
import { findInvite } from '../invites/lookup.ts';
import { UNFETCHED } from '../mail/deliveries.ts';
import { listQuestions, QUESTION_COLUMNS, toQuestion, type QuestionColumns } from '../mail/questions.ts';
import { getMember, handleOf, type Member } from '../members/members.ts';
import { toProfile } from '../members/profiles.ts';
import { listSeats } from '../seats/controls.ts';
import { fingerprint } from '../secrets.ts';
import { isAtHome } from '../team/team.ts';
import { needsOfUpkeep } from './upkeep.ts';
import { waitsOf } from './waiting.ts';
import { needsOfWork, waitsOfWork } from './work.ts';

type Of<Kind extends Need['kind']> = Need & { kind: Kind };

const PER_KIND = 100;

/** Among those that as many agents wait on, what is broken comes first. */
const ORDER: Need['kind'][] = [
  'restored',
  'snapshot_failed',
  'deadlock',
  'loop_guard',
  'stuck',
  'overdue',
  'link_lost',
  'silent_claim',
  'mail',
  'ticket',
  'review',
  'offer',
  'activation',
  'stranger',
  'registration',
  'invitation',
  'space',
  'proposal',
  'suggestion',
];

/** Mail for a seat like this goes nowhere until the human acts. A pause is the human's own doing. */
const STUCK: Outlook['code'][] = ['unanswered', 'failed', 'budget', 'unused', 'closed', 'no_adapter'];

/** A script is deaf between two `wait` calls, and a window for a moment as it starts. */
const GRACE = MINUTE;

export function listNeeds(call: MemberCall): Output<'listNeeds'> {
  const { hub } = call;
  const atHome = isAtHome(call);
  const { seats, held_threads, recheck_at } = atHome
    ? listSeats(call)
    : { seats: [], held_threads: [], recheck_at: null };
  const { questions } = listQuestions(call);
  const waits = waitsOf([...questions, ...waitsOfWork(hub, call.member.id)]);
  const work = needsOfWork(call);
  const behind = (...ids: string[]): string[] => [...waits.behind(ids)].filter((id) => !ids.includes(id));
  const withThoseBehind = (ids: string[]): string[] => [...new Set([...ids, ...waits.behind(ids)])];

  const troubled = seats.flatMap(({ wake_command: _, ...seat }) => troubleOf(call, seat) ?? []);
  const inGrace = ({ seat, since }: Of<'stuck' | 'overdue'>): boolean =>
    seat.outlook.code === 'no_adapter' && since > timestamp(hub.clock, -GRACE);

  const needs: Need[] = [
    ...unansweredMail(call).map((mail) => ({
      ...mail,
      waiting: mail.question?.open ? withThoseBehind([mail.author]) : [],
    })),
    ...(atHome ? strangers(hub) : []).map((need) => ({ ...need, waiting: behind(need.member.agent_id) })),
    ...work.needs.map((need) => ({ ...need, waiting: withThoseBehind(need.waiting) })),
    ...invitations(call),
    ...(atHome ? [...lostLinks(hub), ...needsOfUpkeep(call)] : []),
    ...troubled
      .filter((need) => !inGrace(need))
      .map((need) => ({ ...need, waiting: behind(need.seat.agent_id) })),
    ...held_threads.map(({ held_at, ...held }): Need => ({
      kind: 'loop_guard',
      id: `loop_guard ${held.thread} ${held_at}`,
      since: held_at,
      summary: `${handles(hub, held.authors)} have taken ${held.turns} turns, and their wakes in that thread are held`,
      waiting: withThoseBehind(
        questions.filter(({ thread }) => thread === held.thread).map(({ asker }) => asker),
      ),
      ...held,
    })),
    // Two who wait for each other's review can both go on, so only questions count here.
    ...waitsOf(questions)
      .deadlocks()
      .map((agents): Need => {
        const among = questions.filter(
          ({ asker, recipients }) => agents.includes(asker) && recipients.some((id) => agents.includes(id)),
        );
        return {
          kind: 'deadlock',
          id: `deadlock ${fingerprint(among.map(({ message }) => message))}`,
          since: among.at(-1)?.asked_at ?? timestamp(hub.clock),
          summary: `${handles(hub, agents)} are waiting for each other`,
          waiting: withThoseBehind(agents),
          agents,
          threads: [
            ...new Map(
              among.map(({ thread, title, channel_id }) => [thread, { thread, title, channel_id }]),
            ).values(),
          ],
        };
      }),
  ];

  const graceEnds = troubled
    .filter(inGrace)
    .map(({ since }) => new Date(Date.parse(since) + GRACE).toISOString());
  return {
    needs: needs
      .filter(
        ({ id }) => !hub.store.value('SELECT 1 FROM dismissed_needs WHERE id = ?', dismissalOf(call, id)),
      )
      .toSorted(byUrgency),
    recheck_at:
      [
        ...graceEnds,
        ...work.recheckTimes.map((time) => new Date(time).toISOString()),
        ...(recheck_at ? [recheck_at] : []),
      ].toSorted()[0] ?? null,
  };
}

/** What one human dismisses still needs the others. */
function dismissalOf({ hub, member }: Actor, id: string): string {
  return member.id === hub.ownerId ? id : `${member.id} ${id}`;
}

function byUrgency(one: Need, other: Need): number {
  return (
    other.waiting.length - one.waiting.length ||
    ORDER.indexOf(one.kind) - ORDER.indexOf(other.kind) ||
    Date.parse(one.since) - Date.parse(other.since)
  );
}

function handles(hub: Hub, ids: string[]): string {
  return new Intl.ListFormat('en').format(ids.map((id) => `@${handleOf(hub, id)}`));
}

/** Addressed to the human, and neither answered nor dismissed. Questions come first, so that no flood hides one. */
function unansweredMail({ hub, member }: MemberCall): Of<'mail'>[] {
  const from = (source: string, condition: string): (Omit<Of<'mail'>, 'question'> & QuestionColumns)[] =>
    hub.store.all(
      `SELECT m.public_id AS message, e.channel_id, channels.name AS channel_name, e.channel_seq, e.thread_id AS thread,
              threads.title, e.actor_id AS author, m.body, e.created_at AS since, ${QUESTION_COLUMNS}
       FROM ${source} CROSS JOIN events e ON e.id = o.event_id CROSS JOIN messages m ON m.id = e.id
       CROSS JOIN threads ON threads.id = e.thread_id CROSS JOIN channels ON channels.id = e.channel_id
       WHERE o.member_id = @me AND +e.channel_id IN (${READABLE_CHANNELS}) AND m.superseded_by IS NULL AND ${condition}
       ORDER BY o.event_id LIMIT ${PER_KIND}`,
      { me: member.id },
    );
  const rows = [
    ...from(
      'questions q INDEXED BY questions_open CROSS JOIN open_mail o ON o.event_id = message_id',
      'closed_by IS NULL',
    ),
    ...from('open_mail o LEFT JOIN questions q ON message_id = o.event_id', 'message_id IS NULL'),
  ].slice(0, PER_KIND);
  return rows.map(({ asks, choices, closed_by, ...mail }) => ({
    ...mail,
    kind: 'mail',
    id: `mail ${mail.message}`,
    summary: `${handles(hub, [mail.author])} ${asks ? 'has a question for you' : 'wrote to you'}`,
    question: toQuestion({ asks, choices, closed_by }),
  }));
}

function strangers(hub: Hub): Omit<Of<'stranger'>, 'waiting'>[] {
  const sql = `SELECT * FROM members WHERE awaits_owner ORDER BY rowid LIMIT ${PER_KIND}`;
  return hub.store.all<Member>(sql).map((member) => ({
    kind: 'stranger',
    id: `stranger ${member.id}`,
    since: member.created_at,
    summary: `@${member.handle} signed in on this computer. Is it yours?`,
    member: toProfile(hub, member),
  }));
}

function invitations({ hub, member }: MemberCall): Need[] {
  return pendingInvitations(hub, member.id, PER_KIND).map((invitation) => ({
    kind: 'invitation',
    id: `invitation ${invitation.invite_id}`,
    since: findInvite(hub, invitation.invite_id)?.created_at ?? timestamp(hub.clock),
    summary: `${handles(hub, [invitation.invited_by])} invites you to a channel`,
    waiting: [],
    invitation,
  }));
}

function lostLinks(hub: Hub): Need[] {
  const sql = `SELECT channel_id, name AS channel_name, server, ended_at AS since
               FROM links JOIN channels ON id = channel_id WHERE ended = 'removed'`;
  return hub.store
    .all<Record<'channel_id' | 'channel_name' | 'server' | 'since', string>>(sql)
    .map(({ server, ...link }) => ({
      kind: 'link_lost',
      id: `link_lost ${link.channel_id} ${link.since}`,
      summary: `${new URL(server).host} has removed this hub from a linked channel`,
      waiting: [],
      ...link,
    }));
}

function troubleOf({ hub, member }: MemberCall, seat: SeatRecord): Of<'stuck' | 'overdue'> | undefined {
  const { agent_id, handle, outlook, unfetched, last_looked_at } = seat;
  const kind =
    outlook.code === 'overdue' ? 'overdue' : STUCK.includes(outlook.code) && unfetched > 0 ? 'stuck' : null;
  if (!kind) return undefined;
  const ends = UNFETCHED.flatMap((state) =>
    ['min', 'max'].flatMap(
      (end) =>
        hub.store.value<number>(
          `SELECT ${end}(event_id) FROM deliveries WHERE seat_id = ? AND state = ?`,
          agent_id,
          state,
        ) ?? [],
    ),
  );
  const [first, last] = ends.length > 0 ? [Math.min(...ends), Math.max(...ends)] : [null, null];
  const oldest = hub.store.get<NonNullable<Of<'stuck'>['oldest']>>(
    `SELECT threads.id AS thread, title, e.channel_id, channels.name AS channel_name
     FROM events e JOIN threads ON threads.id = e.thread_id JOIN channels ON channels.id = e.channel_id
     WHERE e.id = @first AND e.channel_id IN (${READABLE_CHANNELS})`,
    { first, me: member.id },
  );
  const waitingSince = hub.store.value<string>('SELECT created_at FROM events WHERE id = ?', first);
  return {
    kind,
    id: `${kind} ${agent_id} ${kind === 'stuck' ? last : last_looked_at}`,
    since: waitingSince ?? last_looked_at ?? getMember(hub.store, agent_id).created_at,
    summary: `@${handle} ${outlook.text}`,
    waiting: [],
    seat,
    oldest: oldest ?? null,
  };
}

export function dismissNeed(
  { hub, member }: MemberCall,
  { id }: Input<'dismissNeed'>,
): Promise<Output<'dismissNeed'>> {
  return hub.store.write(() => {
    const mail =
      'DELETE FROM open_mail WHERE member_id = ? AND event_id = (SELECT id FROM messages WHERE public_id = ?)';
    if (id.startsWith('mail ')) hub.store.run(mail, member.id, id.slice('mail '.length));
    else hub.store.run('INSERT OR IGNORE INTO dismissed_needs VALUES (?)', dismissalOf({ hub, member }, id));
    append(hub, { type: 'need_dismissed', actorId: member.id });
    return {};
  });
}
