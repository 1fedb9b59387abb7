import { HEADINGS, type Heading, headingOf } from '../../hex/plane.ts';
import { centreX, centreY, type Tile } from '../../hex/tile.ts';
import type { AttackEntry, EnemyKind } from './content.ts';

/** An attack with every default filled in. */
export type Attack = Required<AttackEntry>;

/** The index of the attack with which an enemy gnaws at walls and lanterns. It is always the first. */
export const GNAW = 0;
/** Half the width of a charge's lane, and the radius of a plain bite. A step aside dodges either. */
export const BLOW_TILES = 0.95;
/** How near to a shot's course a player is hit. */
export const SHOT_TILES = 0.45;
const BITE_TILES = 1.4;

const bite: AttackEntry = { effect: 'strike', rangeTiles: BITE_TILES };

/** The default attacks of each behaviour, for an enemy kind that lists none. */
const USUAL_ATTACKS: Record<EnemyKind['behaviour'], (kind: EnemyKind) => AttackEntry[]> = {
  swarmer: () => [{ effect: 'strike', lead: 0.5 }],
  breaker: () => [{ effect: 'strike', radiusTiles: 1.4, lead: 0.5 }],
  bulwark: () => [{ effect: 'strike', radiusTiles: 1.2, lead: 0.5 }],
  charger: () => [{ effect: 'charge', minTiles: BITE_TILES }, bite],
  spitter: () => [{ effect: 'shots', lead: 0.5 }],
  lobber: () => [{ effect: 'strike', minTiles: 2, radiusTiles: 1.6, lead: 0.6, overWalls: true }, bite],
  bloater: ({ rangeTiles }) => [{ effect: 'burst', radiusTiles: rangeTiles + 0.8 }],
  snuffer: () => [{ effect: 'snuff' }, { ...bite, chance: 0.4 }],
  burrower: () => [{ effect: 'strike', radiusTiles: 1.2, lead: 0.5, throughRock: true }],
  borer: () => [{ effect: 'strike', radiusTiles: 1.4, lead: 0.5, throughRock: true }],
  guardian: ({ rangeTiles, damage }) => [
    { effect: 'slam', radiusTiles: rangeTiles },
    { effect: 'shots', rangeTiles: 10, count: 8, spread: 1, chance: 0.2, damage: Math.ceil(damage / 2) },
  ],
};

const attacks = new WeakMap<EnemyKind, Attack[]>();

/** A kind's attacks: the gnaw, and then those for players and torches, in the order in which it considers them. */
export function attacksOf(kind: EnemyKind): Attack[] {
  const known = attacks.get(kind);
  if (known !== undefined) return known;
  const { damage, rangeTiles, windupSeconds, recoverSeconds } = kind;
  const defaults = {
    damage,
    rangeTiles,
    windupSeconds,
    recoverSeconds,
    minTiles: 0,
    radiusTiles: BLOW_TILES,
    count: 1,
    spread: 0,
  };
  const conditions = { lead: 0, chance: 1, belowHealth: 1, overWalls: false, throughRock: false, summons: '' };
  const all = [bite, ...(kind.attacks ?? USUAL_ATTACKS[kind.behaviour](kind))].map((entry) => ({
    ...defaults,
    ...conditions,
    ...entry,
  }));
  attacks.set(kind, all);
  return all;
}

/** The attack that an enemy signals, or last signalled. */
export function attackOf({ kind, attack }: { kind: EnemyKind; attack: number }): Attack {
  const all = attacksOf(kind);
  // A content edit may have removed the attack since the world was saved.
  return all[attack] ?? all[GNAW];
}

/** The way that each of an attack's shots flies. */
export function shotHeadings({ count, spread }: Attack, from: Tile, aim: Tile): Heading[] {
  const ahead = headingOf(centreX(aim) - centreX(from), centreY(aim) - centreY(from));
  const turnOf = (shot: number): number => ((shot - Math.floor(count / 2)) * spread * HEADINGS) / count;
  return Array.from({ length: count }, (_, shot) => (ahead + Math.round(turnOf(shot)) + HEADINGS) % HEADINGS);
}
