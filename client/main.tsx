import { render } from 'preact';
import { App } from './ui/app.tsx';
import './ui/base.css';
import './ui/front.css';
import './ui/hud.css';
import './ui/panels.css';

render(<App />, document.getElementById('app') as HTMLElement);
