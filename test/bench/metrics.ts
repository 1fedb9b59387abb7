/** Each series of `/metrics`, with its labels, and its value. */
export async function readMetrics({ url, adminToken }, query = '') {
  const headers = { authorization: `Bearer ${adminToken}` };
  const text = await (await fetch(`${url.replace(/\/$/, '')}/metrics${query}`, { headers })).text();
  return new Map([...text.matchAll(/^([a-z]\S*) (\S+)$/gm)].map(([, name, value]) => [name, Number(value)]));
}
