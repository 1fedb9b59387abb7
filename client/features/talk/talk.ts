import { distance } from '../../../shared/hex/plane.ts';
import { isInWorld, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import type { Shell } from '../../app/shell.ts';
import type { Feature } from '../../app/tables/features.ts';
import { colourOf, crewColour } from '../../engine/art/colour.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import { livePings } from './pings.ts';

const PING_ICON: Shape = { d: 'M12 23C-1 9 6 2 12 2s13 7 0 21z' };
const OWN_ICON: Shape = { d: 'M12 1l11 11-11 11L1 12z' };
const CREWMATE_ICON: Shape = { d: 'M5 12a7 7 0 1 1 0 .1z' };
/** With more online, arrows to them all would ring the screen. */
const MAX_CREW_WITH_ARROWS = 12;

/** Nearer names have the first choice of a place. Within this distance the order stays, so that they do not swap places. */
const ONE_SCREEN = 20 * TILE_SIZE;

function ping(shell: Shell, tile: Tile): void {
  if (isInWorld(tile)) shell.act({ type: 'ping', tile });
}

/** Chat, pings, and the names by which the crew find each other. */
export const talk: Feature = {
  draw({ session, overlay }) {
    for (const { player, at, ageMs } of livePings(session)) {
      const beat = (ageMs / 1000) % 1;
      overlay.draw('ring', at, {
        colour: colourOf(crewColour(player)),
        radius: 12 + beat * 34,
        alpha: 1 - beat,
        height: 10,
      });
    }
  },

  prompts: (shell) => [
    { command: 'chat', whileDown: true, run: () => shell.open('chat') },
    { command: 'ping', whileDown: true, run: () => ping(shell, shell.game.hands.aim.pointed) },
  ],

  markers({ session, game, view: { crew, me } }) {
    const pings = livePings(session).map(({ player, at }) => {
      const text = `${crew.get(player)?.name ?? 'A crewmate'}: here`;
      return { key: `ping ${player}`, at, height: 44, text, colour: crewColour(player), pointsFromAfar: true };
    });
    const names = [...crew.values()]
      .filter((mate) => mate !== me)
      .sort((a, b) => Math.floor(distance(a, me) / ONE_SCREEN) - Math.floor(distance(b, me) / ONE_SCREEN))
      .map((mate) => ({ ...game.crew.markerOver(mate, mate.name), pointsFromAfar: crew.size <= MAX_CREW_WITH_ARROWS }));
    return [...pings, ...names];
  },

  mapMarks: ({ session, view: { crew, me } }) => [
    ...livePings(session).map(({ player, at }) => ({
      at,
      shape: PING_ICON,
      colour: crewColour(player),
      label: 'Ping',
    })),
    ...[...crew.values()]
      .filter((mate) => mate !== me)
      .map((mate) => ({
        at: mate,
        shape: CREWMATE_ICON,
        colour: crewColour(mate.id),
        label: mate.name,
        pointsFromAfar: true,
      })),
    { at: me, shape: OWN_ICON, colour: '#ffffff', label: 'You', pointsFromAfar: true },
  ],

  onMapPress: ping,
};
