// `npm start`. The server runs in this very process, so that signals reach it.
import '../bin/check-node.js';
import '../bin/follow-npm.js';

if (/^[^-]/.test(process.argv[2] || '')) {
  console.error('deepwick: npm kept the flags for itself. In any shell, write: node scripts/start.js --host 0.0.0.0');
  process.exit(1);
}
process.argv.splice(2, 0, 'serve');
import('./ready.js').then(() => import('../dist/cli.js'));
