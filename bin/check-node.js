// Imported first, and written for Node 14 and up: on one that is too old, all else fails in a riddle.
import { readFileSync } from 'node:fs';

const { engines } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url), 'utf8'));
const [major, minor] = process.versions.node.split('.').map(Number);
const ranges = engines.node.split(' || ').map((range) => {
  const [, sign, leastMajor, leastMinor] = range.match(/^(\^|>=)(\d+)\.(\d+)$/);
  return {
    isMet: major === Number(leastMajor) ? minor >= Number(leastMinor) : sign === '>=' && major > Number(leastMajor),
    inWords: `${leastMajor}.${leastMinor} or ${sign === '>=' ? 'later' : `a later ${leastMajor}`}`,
  };
});

if (!ranges.some(({ isMet }) => isMet)) {
  const needed = ranges.map(({ inWords }) => inWords).join(', or ');
  console.error(`deepwick: this is Node ${process.versions.node}, and Deepwick needs ${needed}`);
  process.exit(1);
}
