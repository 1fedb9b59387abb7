import { render } from 'preact';
import { guardPresses } from '../../engine/ui/press-guard.ts';
import { keepTextTranslatable } from '../../engine/ui/translatable-text.ts';
import { OperatorPage } from './page.tsx';
import { watchServer } from './watch.ts';
import '../../engine/ui/base.css';
import './operator.css';

keepTextTranslatable();
guardPresses();
watchServer();
render(<OperatorPage />, document.getElementById('app') as HTMLElement);
