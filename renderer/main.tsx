import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { openSession } from './data/session.ts';
import { App } from './shell/App.tsx';
import './styles/app.css';

openSession();

const root = document.getElementById('root');
if (root) {
  createRoot(root).render(
    <StrictMode>
      <App />
    </StrictMode>,
  );
}
