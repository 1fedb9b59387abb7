import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { afterEach, expect, test } from 'vitest';
import { builtPath } from '../../server/paths.ts';
import { launchBrowser, noBrowser } from '../support/browser.ts';
import { cleanUp, startServer } from '../support/server.ts';

afterEach(cleanUp);

const built = (...path) => readFileSync(join(builtPath('client'), ...path), 'utf8');
const assets = (ending) =>
  readdirSync(builtPath('client/assets'))
    .filter((file) => file.endsWith(ending))
    .map((file) => built('assets', file));

/** Such as `safari16.4`, from the message itself. */
const PROMISED = [...built('index.html').matchAll(/(Safari|Chrome|Firefox) ([\d.]*\d)/g)].map(
  ([, name, version]) => name.toLowerCase() + version,
);

/** Whether esbuild finds nothing to rewrite for those browsers. */
function isKnownTo(target, code) {
  // Every one of them knows `\p{…}`. esbuild counts it as known only with the newest Unicode.
  const supported = { 'regexp-unicode-property-escapes': true };
  const [theirs, newest] = [target, 'esnext'].map((each) => transformSync(code, { target: each, supported }).code);
  return theirs === newest;
}

test('the check for an old browser is in syntax that every browser knows', () => {
  expect(isKnownTo('es5', built('browser-check.js'))).toBe(true);
});

test('the scripts use no syntax that is newer than the browsers that the message names', () => {
  expect(PROMISED).toHaveLength(3);
  expect(new Set(assets('.js').map((code) => isKnownTo(PROMISED, code)))).toEqual(new Set([true]));
});

test('neither the scripts nor the styles use the best-known features that those browsers lack', () => {
  // A call that follows a `?` is a library's, which has first asked whether it is there.
  const calls =
    /(?<!\?)\b(Object\.groupBy|Map\.groupBy|Promise\.(withResolvers|try)|Array\.fromAsync|URL\.(canParse|parse)|AbortSignal\.any)\(|\.(showPopover|checkVisibility|toWellFormed|isSubsetOf)\(/g;
  const styles = /:has\(|color-mix\(|oklch\(|light-dark\(|subgrid|@starting-style|@scope|anchor-name|&|\dr?lh\b/g;
  expect({ calls: assets('.js').join().match(calls), styles: assets('.css').join().match(styles) }).toEqual({
    calls: null,
    styles: null,
  });
});

test.skipIf(noBrowser)('a browser that lacks any one thing is told that it is too old, and no other is', async () => {
  const [server, browser] = await Promise.all([startServer(), launchBrowser()]);
  const browsers = {
    current: '',
    chrome109: 'delete Array.prototype.toSorted',
    'safari16.3': `{ const match = matchMedia; matchMedia = (query) => match(query.includes('>=') ? 'not all' : query); }`,
    noContainers: 'CSS.supports = () => false',
    noCss: 'delete window.CSS; delete Array.prototype.toSorted',
  };
  const shown = {};
  for (const [name, ageing] of Object.entries(browsers)) {
    const page = await browser.newPage();
    await page.addInitScript(ageing);
    await page.goto(server.url);
    shown[name] = await page.getByRole('heading').first().textContent();
    await page.close();
  }
  const told = 'This browser is too old for Deepwick';
  expect(shown).toEqual({ current: 'Deepwick', chrome109: told, 'safari16.3': told, noContainers: told, noCss: told });
});
