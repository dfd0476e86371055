import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { takeOver } from './data/handover.ts';
import { outlastRestarts, takeFromOtherPort } from './data/restarts.ts';
import { openSession } from './data/session.ts';
import { watchPairingCode } from './devices/pairing.ts';
import { followTheme } from './settings/theme.ts';
import { App } from './shell/App.tsx';
import { isHiddenFrame, serveFrame } from './shell/hidden-frames.ts';
import { loadFirstScreen } from './shell/routes.tsx';
import { explainShellFailure } from './shell/shell-failure.ts';
import { watchLinkCodes } from './sign-in/link-codes.ts';
import { takeProviderAnswer } from './sign-in/provider.ts';
import './styles/app.css';
import { refuseStrayDrops } from './ui/files.ts';
import { followKeyboard } from './ui/viewport.ts';

function start(): void {
  takeFromOtherPort();
  followTheme();
  followKeyboard();
  refuseStrayDrops();
  explainShellFailure();
  takeProviderAnswer();
  watchLinkCodes();
  openSession();
  outlastRestarts();
  watchPairingCode();
  loadFirstScreen();

  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}

if (isHiddenFrame()) serveFrame();
else void takeOver().finally(start);
