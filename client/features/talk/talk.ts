import type { Crewmate } from '../../../shared/game/player.ts';
import { distance } from '../../../shared/hex/plane.ts';
import { isInWorld, TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { colourOf, crewColour } from '../../engine/art/colour.ts';
import type { Shape } from '../../engine/art/shapes.ts';
import type { Context } from '../../engine/context.ts';
import type { Feature } from '../../engine/feature.ts';
import { markerOver } from '../diggers/diggers.ts';
import { Chat } from './chat.tsx';
import { livePings } from './pings.ts';

const PING_ICON: Shape = { d: 'M12 23C-1 9 6 2 12 2s13 7 0 21z' };
const OWN_ICON: Shape = { d: 'M12 1l11 11-11 11L1 12z' };
const CREWMATE_ICON: Shape = { d: 'M5 12a7 7 0 1 1 0 .1z' };
/** With more players online than this, crewmates get no arrows at the screen's edge. */
const MAX_CREW_WITH_ARROWS = 12;

/** Nearer names have the first choice of a place. Within this distance the order stays, so that they do not swap places. */
const ONE_SCREEN = 20 * TILE_SIZE;

function ping(context: Context, tile: Tile): void {
  if (isInWorld(tile)) context.act({ type: 'ping', tile });
}

/** A crewmate's name as it is shown over their figure. */
const nameOf = ({ name, isAway }: Crewmate): string => (isAway ? `${name} (away)` : name);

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

  prompts: (context) => [
    { press: 'chat', whileDown: true, run: () => context.open('chat') },
    { press: 'ping', whileDown: true, run: () => ping(context, context.aim.pointed) },
  ],

  markers({ session, view: { crew, me } }) {
    const pings = livePings(session).map(({ player, at }) => {
      const text = `${crew.get(player)?.name ?? 'A crewmate'}: here`;
      return {
        key: `ping ${player}`,
        at,
        height: 44,
        text,
        colour: crewColour(player),
        pointsFromAfar: true,
        isVital: true,
      };
    });
    const names = [...crew.values()]
      .filter((mate) => mate !== me)
      .sort((a, b) => Math.floor(distance(a, me) / ONE_SCREEN) - Math.floor(distance(b, me) / ONE_SCREEN))
      .map((mate) => ({
        ...markerOver(session, mate, nameOf(mate)),
        pointsFromAfar: crew.size <= MAX_CREW_WITH_ARROWS,
      }));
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
        label: nameOf(mate),
        pointsFromAfar: true,
      })),
    { at: me, shape: OWN_ICON, colour: '#ffffff', label: 'You', pointsFromAfar: true },
  ],

  onMapPress: ping,

  screen: { log: Chat },
};
