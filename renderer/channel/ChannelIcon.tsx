import { Hash, Lock } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Visibility } from '../../hub/contract/fields.ts';

export function ChannelIcon({ visibility }: { visibility: Visibility }): ReactNode {
  return visibility === 'public' ? <Hash /> : <Lock role="img" aria-label="Private" className="p-px" />;
}
