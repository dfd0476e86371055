import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium, type Browser } from 'playwright';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** These keep the browser from calling its maker. */
const QUIET = [
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  '--no-first-run',
];

/** Starts the browser that CHROMIUM names, or else one on PATH, or else Playwright's own. */
export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM || onPath() || chromium.executablePath();
  if (!existsSync(executablePath)) {
    throw new Error(
      'No Chromium found. Put one on PATH, name it in CHROMIUM, or run `npx playwright install chromium`.',
    );
  }
  return chromium.launch({ executablePath, args: QUIET });
}

function onPath(): string | undefined {
  const folders = process.env.PATH?.split(delimiter) ?? [];
  return NAMES.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) =>
    existsSync(path),
  );
}
