// Checks the import boundaries and cycles. With a TypeScript that it does not support, dependency-cruiser scans
// nothing and succeeds, so an empty scan fails here.
import { cruise, format } from 'dependency-cruiser';
import extractOptions from 'dependency-cruiser/config-utl/extract-depcruise-options';

const { output } = await cruise(['shared', 'server', 'client'], await extractOptions('./.dependency-cruiser.cjs'));
console.log((await format(output, { outputType: 'err' })).output);
process.exitCode = output.summary.error > 0 || output.summary.totalCruised === 0 ? 1 : 0;
