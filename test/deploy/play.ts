import assert from 'node:assert/strict';
import { until } from '../support/server.ts';

/** Waits for the server, and fetches its page and the page's script. */
export async function assertServesGame(url) {
  const page = await until(() =>
    fetch(url).then(
      (response) => response.text(),
      () => undefined,
    ),
  );
  const [, script] = page.match(/<script[^>]* src="([^"]+)"/);
  assert.match((await fetch(new URL(script, url))).headers.get('content-type'), /javascript/);
}
