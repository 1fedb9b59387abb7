// `npm start`. The server runs in this very process, so that signals reach it.
import './ready.js';

process.argv.splice(2, 0, 'serve');
await import('../dist/cli.js');
