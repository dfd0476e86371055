import type { Progress } from './companion/backups.ts';

export const DOINGS: Record<Progress['doing'], string> = {
  copying: 'Copying',
  checking: 'Checking',
  unpacking: 'Unpacking',
};
