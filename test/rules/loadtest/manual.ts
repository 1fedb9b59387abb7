import { readFileSync } from 'node:fs';

const manual = readFileSync('docs/load-testing.md', 'utf8');
export const sectionOf = (title) => manual.split(/^#+ /m).find((section) => section.startsWith(`${title}\n`));
export const missingFrom = (text, names) => names.filter((name) => !text.includes(`\`${name}\``));
