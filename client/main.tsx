import { render } from 'preact';
import { App } from './ui/app.tsx';
import { keepTextTranslatable } from './ui/translatable-text.ts';
import './ui/base.css';
import './ui/front.css';
import './ui/hud.css';
import './ui/layout.css';
import './ui/panels.css';
import './features/charms/charms.css';
import './features/curses/curses.css';
import './features/guardians/guardians.css';
import './features/health/health.css';
import './features/lanterns/siege.css';

// In a browser that is too old, browser-check.js has taken this away.
const root = document.getElementById('app');
keepTextTranslatable();
if (root !== null) render(<App />, root);
