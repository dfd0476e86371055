import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { loadCardsWhenListed } from '../inbox/Decisions.tsx';
import { App } from './App.tsx';
import { loadFirstScreen } from './routes.tsx';

export function drawApp(): void {
  loadFirstScreen();
  loadCardsWhenListed();
  const root = document.getElementById('root');
  if (!root) return;
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
