// The list of needs also holds news, which nobody waits on. Every screen, badge and alert tells them apart here.

import type { NeedFacts } from './attention.ts';
import type { TaskNews } from './task-news.ts';

type Mail = NeedFacts & { kind: 'mail' };

/** After these, the task asks nothing more of the person. */
const ENDINGS = new Set<TaskNews['kind'] | undefined>(['accepted', 'closed', 'plan_finished']);

/** A conversation that has closed is owed an answer only if it asked for one and can be resumed. */
export function isMailNews(mail: Pick<Mail, 'question' | 'asks' | 'author_state'>): boolean {
  if (mail.author_state === 'gone') return true;
  return mail.author_state === 'closed' ? !mail.question?.open : !mail.asks;
}

export function isNews(need: NeedFacts): boolean {
  if (need.kind === 'mail') return isMailNews(need);
  if (need.waiting.length > 0) return false;
  if (need.kind === 'stuck') return need.seat.outlook.code === 'closed';
  return need.kind === 'task_news' && ENDINGS.has(need.news?.kind);
}

/** The number that the sidebar, the window's title and the tray show. */
export function countNeeds(needs: NeedFacts[]): number {
  return needs.filter((need) => !isNews(need)).length;
}
