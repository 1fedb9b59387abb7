import { render } from 'preact';
import { keepTextTranslatable } from '../ui/translatable-text.ts';
import { OperatorPage } from './page.tsx';
import { watchServer } from './watch.ts';
import '../ui/base.css';
import './operator.css';

keepTextTranslatable();
watchServer();
render(<OperatorPage />, document.getElementById('app') as HTMLElement);
