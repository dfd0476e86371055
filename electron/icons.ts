import { join } from 'node:path';
import { paths } from '../hub/paths.ts';

/** `resources/icons/draw.ts` makes these. macOS tints an image whose name ends in "Template". */
export function iconFile(name: 'icon' | 'tray' | 'tray-needs' | 'trayTemplate' | 'badge'): string {
  return join(paths.resources, 'icons', `${name}.png`);
}
