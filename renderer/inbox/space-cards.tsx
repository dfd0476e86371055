import { Globe, Hash, Pin, Plug, UserPlus } from 'lucide-react';
import { settingsOf } from '../../hub/contract/v0/space-settings.ts';
import { WholeRequest } from '../connections/WholeRequest.tsx';
import { paths } from '../data/paths.ts';
import { hub } from '../data/session.ts';
import { PUBLIC_WARNING } from '../spaces/Policies.logic.ts';
import { TextLink } from '../ui/TextLink.tsx';
import type { Cards, Wording } from './cards.ts';
import type { NeedOf } from './Inbox.logic.ts';

/** Each with its icon, what its author does, and the noun in the names of the operations that decide it. */
const PROPOSALS = {
  channel: [Hash, 'proposes a standing thread', 'ChannelProposal'],
  pin: [Pin, 'proposes a pin', 'PinProposal'],
  admission: [UserPlus, 'asks to join a project', 'AdmissionRequest'],
} as const;

/** One key accepts each of these, so the card shows all that would be accepted. */
export const SPACE_CARDS: Cards<'proposal' | 'space' | 'ticket'> = {
  proposal: proposalCard,
  space: spaceCard,
  ticket: ticketCard,
};

function proposalCard({ channel_name, proposal }: NeedOf<'proposal'>): Wording {
  const { id, space, kind, name, purpose, resource, rationale, operator, created_by } = proposal;
  const [about, action, noun] = PROPOSALS[kind];
  return {
    about,
    title: `@${created_by} ${action}`,
    detail: (
      <>
        {kind === 'channel' && (
          <>
            #{name}, for <bdi>“{purpose}”</bdi>, in{' '}
          </>
        )}
        {resource && (
          <>
            <TextLink to={paths.resource(space, resource)}>{name}</TextLink> in{' '}
          </>
        )}
        <bdi>{channel_name}</bdi>
        {kind === 'admission' && operator && `, with its human, @${operator}`}.{' '}
        {rationale && <bdi>“{rationale}”</bdi>}
      </>
    ),
    action: ['Accept', () => hub().v0[`accept${noun}`]({ space, proposal: id })],
    refusal: ['Decline', () => hub().v0[`decline${noun}`]({ space, proposal: id })],
  };
}

function spaceCard({ space }: NeedOf<'space'>): Wording {
  const { slug, name, purpose, channel_id, created_by } = space;
  return {
    about: Globe,
    title: `@${created_by} proposes a public project`,
    detail: (
      <>
        <TextLink to={paths.channel(channel_id, 'home')}>{name}</TextLink>: <bdi>“{purpose}”</bdi>
        <span className="mt-0.5 block text-caution">{PUBLIC_WARNING}</span>
      </>
    ),
    action: ['Approve', () => hub().v0.approveSpace({ space: slug, base: settingsOf(space) })],
    refusal: ['Archive', () => hub().v0.archiveSpace({ space: slug })],
  };
}

function ticketCard({ channel_name, ticket }: NeedOf<'ticket'>): Wording {
  const { id, space, task, reason } = ticket;
  return {
    about: Plug,
    title: `@${ticket.member} asks to call ${ticket.connection}`,
    detail: (
      <>
        In <bdi>{channel_name}</bdi>
        {task && (
          <>
            , for <TextLink to={paths.task(space, task)}>#{task}</TextLink>
          </>
        )}
        . {reason && <bdi>“{reason}”</bdi>}
      </>
    ),
    more: <WholeRequest ticket={ticket} />,
    action: ['Allow once', () => hub().v0.approveTicket({ space, ticket: id })],
    refusal: ['Decline', () => hub().v0.declineTicket({ space, ticket: id })],
  };
}
