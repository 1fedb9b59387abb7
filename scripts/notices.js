import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ROOT } from './sources.js';

const PACKAGE_FOLDER = /^.*node_modules\/(@[^/]+\/)?[^/]+/;
const NOTICE_FILE = /^(licen[cs]e|copying|notice|ofl)\b/i;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

function noticeOf(folder) {
  const read = (file) => readFileSync(join(folder, file), 'utf8').trim();
  const { name, version, license, author, homepage } = JSON.parse(read('package.json'));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map(read);
  if (license === undefined && texts.length === 0) throw new Error(`${name} is bundled, and states no licence`);
  // Some ship no text, and only name their licence.
  const credit = [author?.name ?? author, homepage, `https://spdx.org/licenses/${license}`].filter(Boolean).join('\n');
  return [`${name} ${version}${license ? ` (${license})` : ''}`, ...(texts.length > 0 ? texts : [credit])].join('\n\n');
}

/** Deepwick's licence, and that of each package from which one of these bundled files comes. */
export function noticesFor(files) {
  const folders = files.flatMap(
    (file) => file.replaceAll('\\', '/').replace(/^\0/, '').match(PACKAGE_FOLDER)?.[0] ?? [],
  );
  const notices = [...new Set(folders)].map((folder) => noticeOf(resolve(ROOT, folder)));
  const own = `Deepwick\n\n${readFileSync(join(ROOT, 'LICENSE'), 'utf8').trim()}\n\nIt includes the following.`;
  return `${[own, ...[...new Set(notices)].sort()].join(RULE)}\n`;
}
