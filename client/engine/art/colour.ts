import type { Catalog } from '../../../shared/content/catalog.ts';

/** From `#rrggbb` to 0xRRGGBB. Colours are sRGB throughout: the shaders take them as written and write them as they are. */
export function colourOf(hex: string): number {
  return Number.parseInt(hex.slice(1), 16);
}

export function channelsOf(colour: number): [number, number, number] {
  return [(colour >> 16) / 255, ((colour >> 8) & 255) / 255, (colour & 255) / 255];
}

export function dimmed(colour: number, brightness: number): number {
  return blended(0, colour, brightness);
}

/** A share of the way from one colour to another. */
export function blended(from: number, to: number, share: number): number {
  const ends = channelsOf(to);
  return channelsOf(from).reduce(
    (packed, start, at) => (packed << 8) | Math.round(255 * (start + (ends[at] - start) * share)),
    0,
  );
}

/** Grey for an item that the content no longer has. */
export function itemTint(catalog: Catalog, item: string): number {
  return colourOf(catalog.items.get(item)?.colour ?? '#cccccc');
}

/** None is red, which means danger. The first four also differ to eyes that confuse red with green, or blue with yellow. */
const CREW_COLOURS = ['#3d9bff', '#ffd426', '#3aa843', '#eee8ff', '#ff8ae0', '#4cf0e0', '#a878ff', '#d9a066'];

export function crewColour(player: number): string {
  return CREW_COLOURS[(player + CREW_COLOURS.length - 1) % CREW_COLOURS.length];
}

/** The colour of a mark on what cannot be dug. It is cold and pale, since in the picture only danger is red. */
export const BARRED_COLOUR = 0x9db4e0;

/** The colour of a label that warns. The style sheets know it as `--bad`. */
export const TROUBLE_COLOUR = '#ff8a76';
