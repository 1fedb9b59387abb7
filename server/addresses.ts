import type { NetworkInterfaceInfo } from 'node:os';

/** Networks between this machine and its own containers and virtual machines. */
const INNER_NETWORK = /^(docker|br-|veth|virbr|cni|podman|lxcbr|lxdbr|vboxnet|vmnet|vEthernet \((WSL|Default Switch))/;
const LINK_LOCAL = /^(169\.254\.|fe80:)/i;

/**
 * The addresses at which other machines may reach a server that listens on `0.0.0.0` or `::`, those of home networks
 * first. Which of them a friend can reach, this machine cannot tell.
 */
export function plausibleAddresses(host: string, interfaces: NodeJS.Dict<NetworkInterfaceInfo[]>): string[] {
  const rank = (address: string): number => (address.startsWith('192.168.') ? 0 : address.includes(':') ? 2 : 1);
  return Object.entries(interfaces)
    .flatMap(([name, entries = []]) => (INNER_NETWORK.test(name) ? [] : entries))
    .filter(
      ({ internal, family, address }) => !internal && !LINK_LOCAL.test(address) && (host === '::' || family === 'IPv4'),
    )
    .map(({ address }) => address)
    .sort((a, b) => rank(a) - rank(b));
}
