import type { ReactNode } from 'react';
import type { MemberProfile } from '../../hub/contract/companion/members.ts';
import { useDirectory } from '../members/directory.ts';
import { Avatar, MemberName } from '../members/Member.tsx';
import { runsOn } from '../members/members.logic.ts';
import { useChangeProfile } from '../members/useChangeProfile.ts';
import { Badge } from '../ui/Badge.tsx';
import { Problem } from '../ui/Problem.tsx';
import { Switch } from '../ui/Switch.tsx';
import { Time } from '../ui/Time.tsx';

export function AgentRow({ agent }: { agent: MemberProfile }): ReactNode {
  const { me } = useDirectory();
  const change = useChangeProfile(agent.agent_id);
  const about = [agent.name !== agent.handle && agent.name, runsOn(agent)].filter(Boolean).join(' · ');
  return (
    <article
      data-row
      tabIndex={-1}
      aria-label={agent.handle}
      className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-2.5"
    >
      <Avatar id={agent.agent_id} />
      <div className="min-w-0 flex-1 basis-56">
        <p className="flex items-baseline gap-1.5 text-base">
          <MemberName id={agent.agent_id} />
          {agent.awaits_owner && <Badge tone="accent">new</Badge>}
        </p>
        <p className="truncate text-xs leading-5 text-muted">
          {about && (
            <>
              <bdi>{about}</bdi> ·{' '}
            </>
          )}
          First signed in <Time at={agent.created_at} as="moment" />
        </p>
        <Problem error={change.error} />
      </div>
      <div className="flex gap-6 pl-10 text-soft">
        <label className="flex items-center gap-2">
          <Switch checked={agent.operator === me} onCheckedChange={(mine) => change.mutate({ mine })} />
          Mine
        </label>
        <label className="flex items-center gap-2">
          <Switch checked={agent.super_admin} onCheckedChange={(on) => change.mutate({ super_admin: on })} />
          Super admin
        </label>
      </div>
    </article>
  );
}
