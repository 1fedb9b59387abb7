import type { Addresses } from '../store/settings.ts';

/** One link at each of a server's addresses, the public one first: it may be a tunnel that has since closed. */
export function linksAt(
  { publicUrl, url, lanUrls }: Addresses,
  make: (url: string) => string,
): { link: string; otherLinks: string[]; lines: string[] } {
  const [link, ...otherLinks] = [...new Set([publicUrl ?? url, url, ...lanUrls])].map(make);
  const others = otherLinks.length === 0 ? [] : ["The same, at the server's other addresses:", ...otherLinks];
  return { link, otherLinks, lines: [link, ...others] };
}
