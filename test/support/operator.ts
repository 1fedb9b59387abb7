import { fetchReply } from '../../shared/protocol/api-client.ts';
import { readLink } from '../../shared/protocol/links.ts';
import { cli } from './server.ts';

/** Runs a command with `--json`, and gives its value. */
export async function jsonOf(...args) {
  const { code, stdout, stderr } = await cli([...args, '--json']);
  if (code !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

/** Makes a new operator link, and gives the calls that it opens. */
export async function operatorOf(server, place = ['--data', server.data]) {
  const { link } = await jsonOf('operator-link', ...place);
  const operatorKey = readLink(link).operator;
  const call = (route, fields = {}) =>
    fetchReply(server, `operator/${route}`, { method: 'POST', body: JSON.stringify({ operatorKey, ...fields }) });
  return { link, operatorKey, call };
}

/** The whole lines of a server's log so far. */
export function linesOf(server) {
  return server
    .log()
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
