import { useQuery } from '@tanstack/react-query';
import { Bell, CheckCheck } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { Link, Navigate, useNavigate, useParams } from 'react-router';
import { countNeeds } from '../../hub/contract/companion/news.ts';
import type { Output } from '../../hub/contract/operations.ts';
import { keys } from '../data/keys.ts';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { Avatar, MemberName } from '../members/Member.tsx';
import { ScreenHeader } from '../navigation/ScreenHeader.tsx';
import { Button } from '../ui/Button.tsx';
import { EmptyState } from '../ui/EmptyState.tsx';
import { NotLoaded } from '../ui/Problem.tsx';
import { count } from '../ui/words.ts';
import { Decisions, useShown } from './Decisions.tsx';
import { cardsOf, needsIn } from './Inbox.logic.ts';

type About = Output<'getAlert'> & { listed: Output<'listNeeds'>['needs'] };

/** Where a tap on an alert leads: its own cards and no others, so that no tap lands on another agent's prompt. */
export function AlertScreen(): ReactNode {
  const { alert = '' } = useParams();
  const about = useQuery({ queryKey: keys.alert(alert), queryFn: () => fetchAbout(alert), gcTime: 0 });
  return (
    <>
      <ScreenHeader title="Alert" before={<Bell className="max-md:hidden" />} />
      {about.data ? <Contents {...about.data} /> : <NotLoaded what="the alert" query={about} />}
    </>
  );
}

/** A page that was in the background may hold a list from before the alert, so this reads its own. */
async function fetchAbout(alert: string): Promise<About> {
  const [about, { needs }] = await Promise.all([hub().getAlert({ alert }), hub().listNeeds()]);
  return { ...about, listed: needs };
}

function Contents({ needs, finished, listed }: About): ReactNode {
  const navigate = useNavigate();
  const own = useMemo(
    () =>
      Object.values(cardsOf(listed))
        .flat()
        .filter((card) => needsIn(card).some(({ id }) => needs.includes(id))),
    [listed, needs],
  );
  const [shown, holdStill] = useShown(own);
  const others = countNeeds(listed.filter(({ id }) => !needs.includes(id)));
  const rest = others > 0 && `${count(others, 'other thing')} ${others === 1 ? 'needs' : 'need'} you.`;
  const toInbox = <Button onClick={() => void navigate(paths.inbox)}>Open the inbox</Button>;

  if (shown.length === 0 && finished.length <= 1) {
    if (finished[0]) return <Navigate to={paths.agent(finished[0])} replace />;
    return (
      <EmptyState icon={CheckCheck} title="This has been dealt with" action={toInbox}>
        {rest || 'Nothing else needs you.'}
      </EmptyState>
    );
  }
  return (
    <div className="relative flex-1 overflow-y-auto">
      <div className="column space-y-5 py-6">
        <Decisions isNew shown={shown} onEngage={holdStill}>
          {finished.map((agent) => (
            <Link key={agent} to={paths.agent(agent)} className="card flex items-center gap-3 px-4 py-3">
              <Avatar id={agent} />
              <span>
                <MemberName id={agent} /> has finished
              </span>
            </Link>
          ))}
        </Decisions>
        {rest && (
          <div className="flex items-center justify-center gap-3">
            <p className="text-muted">{rest}</p>
            {toInbox}
          </div>
        )}
      </div>
    </div>
  );
}
