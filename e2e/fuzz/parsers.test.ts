import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { readArchive } from '../../hub/client/archives.ts';
import { newId } from '../../hub/contract/ids.ts';
import { findMentions } from '../../hub/contract/mentions.ts';
import { canonical } from '../../hub/contract/selectors.ts';
import { selector } from '../../hub/contract/v1/threads.ts';
import { openRoom, outcome, rowCounts, times } from '../api/support.ts';
import { openLab } from '../commons/support.ts';
import { script } from '../companion/support.ts';
import { startScratchHub } from '../support/hub.ts';
import { awkwardText, EFFORT, jumble, SEED } from './values.ts';

const FAMILY = `ag_${'a'.repeat(22)}`;
const samples = (arbitrary, runs) => fc.sample<any>(arbitrary, { seed: SEED, numRuns: runs * EFFORT });
const SLOW = { timeout: EFFORT * 60_000 };

test(
  'every mention that is found is a selector that the API takes, in order and inside the text',
  SLOW,
  async () => {
    const pieces = [
      '@[',
      ']',
      '{',
      '}',
      '"family"',
      ':',
      `"${FAMILY}"`,
      ',',
      '"job"',
      '"*"',
      `family=${FAMILY}`,
      ',job=',
      'review',
      FAMILY,
      '\\',
      '"',
      ' ',
      '@[family=',
      `@[{"family":"${FAMILY}"`,
    ];
    let found = 0;
    for (const text of await samples(jumble(pieces), 5000)) {
      let position = 0;
      for (const mention of findMentions(text)) {
        expect(selector.safeParse(mention.selector).success, text).toBe(true);
        expect(canonical(mention.selector)).toEqual(mention.selector);
        expect(position <= mention.start && mention.start < mention.end && mention.end <= text.length).toBe(
          true,
        );
        position = mention.end;
        found++;
      }
    }
    expect(found).toBeGreaterThan(500);
  },
);

test(
  'any search, cursor, invitation or body is answered, or refused as the caller’s fault',
  SLOW,
  async () => {
    await using hub = await startScratchHub();
    const room = await openRoom(hub);
    const { client } = room.admin;
    const seat = await script(hub, 'seat');
    await times(5, () => room.say('words and more words'));
    const { next_cursor } = await client.readThread({ thread: room.thread, limit: 1 });
    const { next_cursor: inboxCursor } = await client.pollInbox({ limit: 1 });
    const { url } = await room.invite();
    const parts = (text) => text.match(/[a-z]+|\d|[^]/gi);

    const parsers = [
      [
        [
          'words',
          ' ',
          ' or ',
          '-',
          '"',
          '“',
          '(',
          ')',
          'NEAR',
          'AND',
          'NOT',
          ':',
          'scope:',
          '^',
          '*',
          '漢',
          'é',
          '\u0301',
        ],
        (q) => client.search({ q }),
      ],
      [[next_cursor, ...parts(next_cursor)], (cursor) => client.readThread({ thread: room.thread, cursor })],
      [
        [inboxCursor, inboxCursor.slice(0, 37), '_', '9'.repeat(15), '1', '99999'],
        (cursor) => client.pollInbox({ cursor }),
      ],
      [
        [
          url,
          'http://',
          'belfry://join?link=',
          '/i/',
          '?',
          '#',
          '%zz',
          '1234',
          ' ',
          '-',
          '<',
          '>',
          '[::1',
          '\\',
        ],
        (code) => hub.owner.previewInvite({ code }),
      ],
      [
        ['@', 'seat', 'human', 'owner', '.', '-', '/', '`', '```', ' ', '\n', FAMILY],
        (body) => seat.client.previewMail({ body, to: [body] }),
      ],
    ];
    for (const [pieces, ask] of parsers as any) {
      for (const text of await samples(jumble(pieces, 6), 300)) {
        expect(await outcome(ask(text.toWellFormed())), JSON.stringify(text)).toMatch(
          /^(ok|INVALID_REQUEST|NOT_FOUND|PAGE_EXPIRED|INVITE_UNAVAILABLE)$/,
        );
      }
    }
  },
);

/** Every place in a JSON value, as its parent and its key. */
function placesIn(value) {
  return typeof value === 'object' && value
    ? Object.keys(value).flatMap((key) => [[value, key], ...placesIn(value[key])])
    : [];
}

test(
  'an export with any one thing changed is imported as a Space that can be read, or stores nothing',
  SLOW,
  async () => {
    await using origin = await startScratchHub();
    const { space, channel_id, owner, ada, bo, add, submitted } = await openLab(origin);
    await bo.v0.reviewTask({ ...(await submitted()), decision: 'accept' });
    await ada.v0.claimTask(await add({ depends_on: [1], paths: ['src'] }));
    await ada.v0.releaseTask({ space, task: 2 });
    await ada.v0.postMessage({
      space,
      thread_root: (await ada.v0.postMessage({ space, recipient: 'bo', body: 'Hello' })).id,
      body: 'Again',
    });
    const { thread } = await ada.client.openThread({
      channel_id,
      message: newId('msg'),
      title: 'Aside',
      body: 'See',
    });
    await ada.client.changeThread({ thread, title: 'Renamed' });
    await ada.v0.proposePin({
      space,
      resource: (await ada.v0.createResource({ space, name: 'Plan', content: 'Text' })).id,
      rationale: 'Good',
    });
    const text = JSON.stringify(await owner.v0.exportSpace({ space }));

    await using hub = await startScratchHub({ clock: () => origin.now() });
    const { v0 } = hub.owner;
    const outcomes = new Set();
    const changes = await samples(
      fc.tuple(
        fc.noBias(fc.nat()),
        fc.noBias(fc.nat()),
        fc.oneof(
          fc.constant('another'),
          fc.constant('another'),
          fc.constantFrom(undefined, null, 0, [], {}),
          awkwardText,
        ),
      ),
      250,
    );
    for (const [index, [where, other, replacement]] of changes.entries()) {
      // Ids of its own, so that one import is not in the way of the next.
      const number = String(index).padStart(6, '0');
      const archive = readArchive(text.replace(/\b(th|msg|res)_\w{6}/g, `$1_${number}`), `lab-${index}`);
      const places = placesIn(archive);
      const [parent, key] = places[where % places.length];
      const alike = places.filter(([, each]) => each === key);
      const [source] = alike[other % alike.length];
      parent[key] = replacement === 'another' ? structuredClone(source[key]) : replacement;

      const before = rowCounts(hub);
      const result = await outcome(v0.importSpace(archive));
      const said = `${key} as ${JSON.stringify(parent[key])}`;
      outcomes.add(result);
      expect(result, said).toMatch(/^(ok|INVALID_REQUEST|CONFLICT|NOT_FOUND)$/);
      if (result !== 'ok') {
        expect(rowCounts(hub), said).toEqual(before);
        continue;
      }
      const at = { space: archive.space.slug };
      const { tasks } = await v0.listTasks(at);
      const reads = [
        v0.listEvents(at),
        // Each export starts a thread, which takes longer than all the rest: the quick run samples them.
        ...(EFFORT > 1 || index % 20 === 0 ? [v0.exportSpace(at)] : []),
        v0.getActivationPack(at),
        v0.listPinProposals(at),
        hub.owner.listUnread(),
        ...tasks.map(({ id }) => v0.findTask({ task: id })),
      ];
      expect(new Set(await Promise.all(reads.map(outcome))), said).toEqual(new Set(['ok']));
    }
    expect([...outcomes]).toEqual(expect.arrayContaining(['ok', 'INVALID_REQUEST']));
    expect(await outcome(hub.owner.listNeeds())).toBe('ok');
  },
);
