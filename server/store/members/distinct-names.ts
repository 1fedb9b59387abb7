import { MAX_NAME_LENGTH } from '../../../shared/protocol/limits.ts';
import { inkOf, isVisible } from '../../../shared/protocol/names.ts';

/** Each Latin letter, with the Cyrillic and Greek letters and the digits that look like it. */
const LOOKALIKES =
  'AАΑ BВΒ CС EЕΕ HНΗ JЈ KКΚ MМΜ NΝ OОΟ0 PРΡ SЅ TТΤ XХΧ YҮΥ ZΖ aа cс dԁ eе hһ iі jј lIІΙӀ1| oоο pр sѕ vν xх yу';
const DRAWN_AS = new Map(LOOKALIKES.split(' ').flatMap(([latin, ...others]) => others.map((other) => [other, latin])));

/**
 * Two forms of a name: its letters without case, and its shapes. Names that share either are twins, which look alike.
 */
function readingsOf(name: string): string[] {
  const ink = inkOf(name.normalize('NFKC'));
  const shapes = Array.from(ink, (letter) => DRAWN_AS.get(letter) ?? letter).join('');
  return [`letters ${ink.toLowerCase()}`, `shapes ${shapes.toLowerCase()}`];
}

const graphemes = new Intl.Segmenter();

/** A name with a number added. It is shortened to make room if need be, but never in the middle of an emoji. */
function numbered(name: string, number: number): string {
  const suffix = ` ${number}`;
  const cut = graphemes.segment(name).containing(MAX_NAME_LENGTH - suffix.length)?.index;
  return `${name.slice(0, cut).trimEnd()}${suffix}`.trim();
}

/** The names in one world, of which no two can be taken for each other. */
export class DistinctNames {
  private readonly taken: Set<string>;
  private readonly lastNumbers = new Map<string, number>();

  constructor(names: readonly string[] = []) {
    this.taken = new Set(names.flatMap(readingsOf));
  }

  /** Takes the wanted name, or for a twin that name with the first free number. */
  take(wanted: string): string {
    const base = isVisible(wanted) ? wanted : 'Digger';
    let name = base;
    while (readingsOf(name).some((reading) => this.taken.has(reading))) {
      const number = (this.lastNumbers.get(base) ?? 1) + 1;
      this.lastNumbers.set(base, number);
      name = numbered(base, number);
    }
    for (const reading of readingsOf(name)) this.taken.add(reading);
    return name;
  }
}
