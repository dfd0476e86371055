import { expect, test } from 'vitest';
import { findHandles } from './handles.logic.ts';
import { handleOf, hueOf, initials, isLocalAgent, mentionLabel, runsOn } from './Member.logic.ts';

const profiles = new Map([['ag', { handle: 'builder' }]]);

test('a member is shown by handle, or by id if unknown', () => {
  expect([handleOf(profiles, 'ag'), handleOf(profiles, 'other')]).toEqual(['builder', 'other']);
  expect(mentionLabel(profiles, { family: 'ag' })).toBe('@builder');
  expect(mentionLabel(profiles, { family: 'ag', job: 'reviewer' })).toBe('@builder (reviewer)');
});

test('the agents of one project get different initials and colours', () => {
  const handles = ['shop-claude', 'shop-codex', 'shop-claude-2', 'far.remote'];
  expect(handles.map(initials)).toEqual(['Cl', 'Co', 'Cl2', 'Fa']);
  expect(new Set(handles.map(hueOf)).size).toBe(handles.length);
});

test('what an agent runs on leaves out what is unknown or scripted', () => {
  expect(runsOn({ harness: 'acme', model: 'large' })).toBe('acme · large');
  expect(runsOn({ harness: 'scripted', model: null })).toBe('');
});

test('neither a human nor a remote agent is a local agent', () => {
  const members = [{ kind: 'agent' }, { kind: 'human' }, { kind: 'agent', server: 'https://hub.example' }];
  expect(members.map(isLocalAgent)).toEqual([true, false, false]);
});

test('an @handle is found in any case, and only if a member has it', () => {
  const found = findHandles('Ask @Builder, not @nobody', [{ handle: 'builder', agent_id: 'ag' }]);
  expect(found).toEqual([{ selector: { family: 'ag' }, start: 4, end: 12 }]);
});
