import { render } from 'preact';
import { App } from './app/app.tsx';
import { guardPresses } from './engine/ui/press-guard.ts';
import { keepTextTranslatable } from './engine/ui/translatable-text.ts';
import './engine/ui/base.css';
import './app/entry/front.css';
import './engine/hud/hud.css';
import './engine/hud/layout.css';
import './engine/ui/panels.css';
import './features/charms/charms.css';
import './features/curses/curses.css';
import './features/guardians/guardians.css';
import './features/health/health.css';
import './features/lanterns/stand.css';
import './features/victory/victory.css';

// In a browser that is too old, browser-check.js has removed this element.
const root = document.getElementById('app');
keepTextTranslatable();
guardPresses();
if (root !== null) render(<App />, root);
