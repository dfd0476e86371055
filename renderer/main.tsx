// This script is small, so that signing in and the first requests are under way while the screens' code is fetched.

import { followSession } from './data/following.ts';
import { takeOver } from './data/handover.ts';
import { outlastRestarts, takeFromOtherPort } from './data/restarts.ts';
import { openSession } from './data/session.ts';
import { watchPairingCode } from './devices/pairing.ts';
import { followTheme } from './settings/theme.ts';
import { isHiddenFrame, serveFrame } from './shell/hidden-frames.ts';
import { explainShellFailure } from './shell/shell-failure.ts';
import { watchLinkCodes } from './sign-in/link-codes.ts';
import { takeProviderAnswer } from './sign-in/provider.ts';
import './styles/app.css';
import { refuseStrayDrops } from './ui/files.ts';
import { followKeyboard } from './ui/viewport.ts';

async function start(): Promise<void> {
  takeFromOtherPort();
  followTheme();
  followKeyboard();
  refuseStrayDrops();
  explainShellFailure();
  followSession();
  takeProviderAnswer();
  watchLinkCodes();
  openSession();
  outlastRestarts();
  watchPairingCode();
  (await import('./shell/draw.tsx')).drawApp();
}

if (isHiddenFrame()) serveFrame();
else void takeOver().finally(start);
