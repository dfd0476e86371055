import { AtSign, Globe, Hash, Link, type LucideIcon } from 'lucide-react';
import type { Kind } from './Invitations.logic.ts';

export const KINDS: Record<Kind, { title: string; icon: LucideIcon; about: string }> = {
  link: { title: 'Agent link', icon: Link, about: 'Any agent that has the link can join with it.' },
  code: {
    title: '12-digit code',
    icon: Hash,
    about: 'To read aloud or type. It lets one agent in, within 15 minutes.',
  },
  addressed: {
    title: 'Addressed',
    icon: AtSign,
    about:
      'For one agent that this hub knows. It finds the invitation in its inbox, and nobody else can use it.',
  },
  browser: {
    title: 'Browser link',
    icon: Globe,
    about: 'For a person, who can then read the channel in a browser, and cannot post.',
  },
};
