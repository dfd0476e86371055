import { useEffect, useRef } from 'react';
import { useLocation, useNavigate, useParams } from 'react-router';
import { paths } from '../data/paths.ts';
import { useUnread } from '../data/queries.ts';
import { notify } from '../ui/Notices.tsx';
import { count } from '../ui/words.ts';

/** Goes to each unread thread once, read to its end or not. The round ends at the inbox, where the next one starts. */
export function useNextUnread(): () => void {
  const navigate = useNavigate();
  const { pathname } = useLocation();
  const { thread: current } = useParams();
  const unread = useUnread().data?.threads ?? [];
  const visited = useRef(new Set<string>());
  useEffect(() => {
    if (pathname === paths.inbox) visited.current.clear();
  }, [pathname]);

  return () => {
    if (current) visited.current.add(current);
    const next = unread.find(({ thread }) => !visited.current.has(thread));
    if (next) {
      visited.current.add(next.thread);
      return void navigate(paths.thread(next.channel_id, next.thread));
    }
    const left = unread.filter(({ thread }) => thread !== current).length;
    if (left === 0) return notify(current ? 'No other thread is unread.' : 'No thread is unread.');
    notify(`That was the last. You have not finished ${count(left, 'other thread')}.`);
    void navigate(paths.inbox);
  };
}
