import { peopleIn } from '../../shared/features/companions/state.ts';
import { isWithinWarning, type Warning, warningOf } from '../../shared/features/enemies/warnings.ts';
import { MAX_REWIND_TICKS } from '../../shared/features/health/blows.ts';
import type { Player } from '../../shared/game/player.ts';
import { TICKS_PER_SECOND, ticksIn } from '../../shared/game/time.ts';
import { centreOf, distance, distanceToTile } from '../../shared/hex/plane.ts';
import { NO_TILE, TILE_SIZE } from '../../shared/hex/tile.ts';
import { Use } from '../../shared/protocol/input.ts';
import type { Command } from '../step/commands.ts';
import type { World } from '../world/world.ts';

const NEAR_ENEMY = 5 * TILE_SIZE;
const NEAR_CREWMATE = 15 * TILE_SIZE;
/** The crew is sampled this often. A prime, so that it keeps in step with no rule. */
const SAMPLE_TICKS = 7;
const SIGNAL_TICKS = ticksIn(0.5);
/** A shot or a charge is still under way this long after its warning. */
const FLIGHT_TICKS = ticksIn(2);

/** Each is a share of the time of all the players together. */
interface TimeShares {
  digging: number;
  nearEnemy: number;
  nearCrewmate: number;
  inStand: number;
  /** At a nest or a rockfall. */
  atOtherLantern: number;
}

export interface PacingFigures {
  /** The longest that any one player went with no cut with ore, no enemy near, no find and no draft. */
  longestLullSeconds: number;
  timeShares: TimeShares;
  /** Of all harm to the crew, the share that fell on ground that had been marked for half a second. */
  signalledShare: number;
  /** All the health that the crew lost. Here and in the other figures, companions are left out. */
  harm: number;
}

interface Signal {
  warning: Warning;
  sinceTick: number;
  untilTick: number;
}

const rounded = (share: number): number => Math.round(share * 1000) / 1000;

/** Measures what a game is like to play. */
export class Pacing {
  private readonly counts = { all: 0, digging: 0, nearEnemy: 0, nearCrewmate: 0, inStand: 0, atOtherLantern: 0 };
  private readonly harm = { all: 0, signalled: 0 };
  private readonly stirredAt = new Map<number, number>();
  private readonly lastHp = new Map<number, number>();
  /** Those whose last input was a dig. Over a network, inputs come several at a time, and not in every tick. */
  private readonly digging = new Set<number>();
  private signals: Signal[] = [];
  private longestLullTicks = 0;

  /** Call after each step, with its commands, while its changes are still there. */
  watch(world: World, commands: readonly Command[]): void {
    for (const { player, event } of world.changes.privateEvents) {
      const hasOre = event.type === 'cut' && Object.keys(event.items).some((item) => world.catalog.ores.has(item));
      const isFind = event.type === 'cut' ? event.finds.length > 0 : event.type === 'mined' && 'special' in event;
      if (hasOre || isFind) this.stirredAt.set(player, world.tick);
    }
    for (const event of world.changes.crewEvents) {
      if (event.type === 'drafted' || event.type === 'joined') this.stirredAt.set(event.player, world.tick);
    }
    for (const command of commands) {
      if (command.type !== 'input') continue;
      if (command.input.use === Use.swing && command.input.target !== NO_TILE) this.digging.add(command.player);
      else this.digging.delete(command.player);
    }
    this.noteSignals(world);
    const people = peopleIn(world.crew);
    for (const player of people) this.noteHarm(world, player);
    if (world.tick % SAMPLE_TICKS === 0) for (const player of people) this.sample(world, player);
  }

  figures(): PacingFigures {
    const { all, digging, nearEnemy, nearCrewmate, inStand, atOtherLantern } = this.counts;
    const shareOf = (count: number): number => rounded(count / (all || 1));
    return {
      longestLullSeconds: Math.round(this.longestLullTicks / TICKS_PER_SECOND),
      timeShares: {
        digging: shareOf(digging),
        nearEnemy: shareOf(nearEnemy),
        nearCrewmate: shareOf(nearCrewmate),
        inStand: shareOf(inStand),
        atOtherLantern: shareOf(atOtherLantern),
      },
      harm: this.harm.all,
      signalledShare: this.harm.all === 0 ? 1 : rounded(this.harm.signalled / this.harm.all),
    };
  }

  private sample({ crew, enemies, stands, tick }: World, player: Player): void {
    const isDigging = this.digging.has(player.id);
    const isNearEnemy = [...enemies.values()].some(({ to }) => distanceToTile(player, to) <= NEAR_ENEMY);
    const isNearMate = [...crew.values()].some((mate) => mate !== player && distance(mate, player) <= NEAR_CREWMATE);
    this.counts.all++;
    this.counts.digging += Number(isDigging);
    this.counts.nearEnemy += Number(isNearEnemy);
    this.counts.nearCrewmate += Number(isNearMate);
    const isStand = [...stands.values()].some(({ scene }) => scene === 'stand');
    this.counts.inStand += Number(isStand);
    this.counts.atOtherLantern += Number(stands.size > 0 && !isStand);
    this.longestLullTicks = Math.max(this.longestLullTicks, tick - (this.stirredAt.get(player.id) ?? tick));
    if (isNearEnemy) this.stirredAt.set(player.id, tick);
  }

  private noteSignals({ changes, fuses, catalog, tick }: World): void {
    if (tick % TICKS_PER_SECOND === 0)
      this.signals = this.signals.filter(({ untilTick }) => untilTick + MAX_REWIND_TICKS >= tick);
    for (const enemy of changes.enemies) {
      const warning = enemy.since === tick ? warningOf(enemy) : undefined;
      if (!warning?.isHarmful) continue;
      const untilTick = enemy.until + (warning.shape === 'lanes' ? FLIGHT_TICKS : 0);
      this.signals.push({ warning, sinceTick: tick, untilTick });
    }
    for (const { tile, dueTick } of fuses.values()) {
      if (dueTick !== tick + SIGNAL_TICKS) continue;
      const radius = catalog.balance.twists.seamBurstTiles * TILE_SIZE;
      const warning = { shape: 'circle', centre: centreOf(tile), radius, isHarmful: true } as const;
      this.signals.push({ warning, sinceTick: tick, untilTick: dueTick });
    }
  }

  private noteHarm({ tick }: World, player: Player): void {
    const harm = (this.lastHp.get(player.id) ?? 0) - player.hp;
    this.lastHp.set(player.id, player.hp);
    if (harm <= 0) return;
    // With lag the verdict comes late, and the player may have taken a step since.
    const [lateTicks, margin] = player.lagTicks > 0 ? [MAX_REWIND_TICKS, TILE_SIZE / 2] : [0, 0];
    const covers = ({ warning, sinceTick, untilTick }: Signal): boolean =>
      sinceTick + SIGNAL_TICKS <= tick && tick <= untilTick + lateTicks && isWithinWarning(warning, player, margin);
    this.harm.all += harm;
    if (this.signals.some(covers)) this.harm.signalled += harm;
  }
}
