import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { licensePlugin } from 'rolldown-license-plugin';
import { ROOT } from './run.ts';

/** A build holds copies of other packages, so their notices go with it. `others` are those that only its CSS names. */
export function licences(others: string[] = []): ReturnType<typeof licensePlugin> {
  return licensePlugin({
    done(bundled, context) {
      const notices = [
        ...bundled.map(
          ({ name, version, license, licenseText }) => `${name} ${version} (${license})\n\n${licenseText}`,
        ),
        ...others.map(
          (name) => `${name}\n\n${readFileSync(join(ROOT, 'node_modules', name, 'LICENSE'), 'utf8')}`,
        ),
      ];
      context.emitFile({ type: 'asset', fileName: 'LICENCES.txt', source: notices.join('\n\n\n') });
    },
  });
}
