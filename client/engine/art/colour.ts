import type { Catalog } from '../../../shared/content/catalog.ts';

/** From `#rrggbb` to 0xRRGGBB. Colours are sRGB throughout: the shaders take them as written and write them as they are. */
export function colourOf(hex: string): number {
  return Number.parseInt(hex.slice(1), 16);
}

export function channelsOf(colour: number): [number, number, number] {
  return [(colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255];
}

export function dimmed(colour: number, brightness: number): number {
  return channelsOf(colour).reduce((packed, channel) => (packed << 8) | Math.round(channel * brightness * 255), 0);
}

/** Grey for an item that the content no longer has. */
export function itemTint(catalog: Catalog, item: string): number {
  return colourOf(catalog.items.get(item)?.colour ?? '#cccccc');
}

const CREW_COLOURS = ['#e2574c', '#3f9be0', '#59b85c', '#c470d8', '#f09a36', '#35c2b0', '#ee7fae', '#b9bf45'];

export function crewColour(player: number): string {
  return CREW_COLOURS[(player + CREW_COLOURS.length - 1) % CREW_COLOURS.length];
}

/** The colour of a label that warns. The style sheets know it as `--bad`. */
export const TROUBLE_COLOUR = '#ff8a76';
