import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { afterEach, expect, test } from 'vitest';
import { tileAtColumn } from '../../../shared/hex/tile.ts';
import { launchBrowser, noBrowser, openPage, playAsGuest } from '../../support/browser.ts';
import { jsonOf } from '../../support/operator.ts';
import { cleanUp, freePort, startServer, tempFolder } from '../../support/server.ts';
import { lacks, startNginx } from '../../support/services.ts';

afterEach(cleanUp);

test.skipIf(noBrowser || lacks('nginx', 'openssl'))(
  'page, sockets and links work behind nginx with TLS, on another port and under a sub-path',
  async () => {
    const [folder, port] = [tempFolder(), await freePort()];
    const publicUrl = `https://127.0.0.1:${port}/dig/`;
    execFileSync(
      'openssl',
      ['req', '-x509', '-newkey', 'rsa:2048', '-nodes', '-subj', '/CN=test', '-keyout', 'key.pem', '-out', 'cert.pem'],
      { cwd: folder, stdio: 'ignore' },
    );
    const server = await startServer({
      args: ['--base-path', '/dig/', '--public-url', publicUrl, '--trust-proxy', '127.0.0.1'],
    });
    const config = readFileSync('deploy/nginx.conf', 'utf8')
      .replace('listen 8443', `listen 127.0.0.1:${port}`)
      .replaceAll('/etc/ssl/deepwick', folder)
      .replace('1:2567', `1:${server.port}`);
    await startNginx(config, port);

    const browser = await launchBrowser();
    const options = { ignoreHTTPSErrors: true };
    const stranger = await openPage(browser, publicUrl.slice(0, -1), options);
    await stranger.getByText('open the host link').waitFor();
    const { link: hostLink } = await jsonOf('host-link', '--data', server.data);
    const host = await openPage(browser, hostLink, options);
    await host.button('Start digging').click();
    await host.button('Invite friends').click();
    const invite = await host.getByLabel('Invite link').inputValue();
    const friend = await playAsGuest(browser, invite, 'Friend', options);
    await friend.dig(tileAtColumn(1, 0));
    await host.until((view, tile) => view.terrain.isOpen(tile), tileAtColumn(1, 0));
    expect(invite.split('=')[0]).toBe(`${publicUrl}#world`);
    expect([...host.problems, ...friend.problems]).toEqual([]);
    const statuses = { '/': 404, '/healthz': 404, '/dig': 302, '/dig/healthz': 200, '/dig/wfc-debug': 200 };
    for (const [path, status] of Object.entries(statuses))
      expect((await fetch(new URL(path, server.url), { redirect: 'manual' })).status, path).toBe(status);
  },
);
