import { request } from 'node:http';

/** `fetch` would not send a Host header of the caller's choosing. */
export function raw({ port }, path, { method = 'POST', headers = {}, body = '{}' } = {}) {
  return new Promise((resolve, reject) => {
    const options = {
      port,
      host: '127.0.0.1',
      path,
      method,
      headers: { 'content-type': 'application/json', ...headers },
    };
    request(options, async (response) =>
      resolve({ status: response.statusCode, headers: response.headers, text: (await response.toArray()).join('') }),
    )
      .on('error', reject)
      .end(method === 'POST' ? body : undefined);
  });
}
