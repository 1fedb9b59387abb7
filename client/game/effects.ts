import { itemName } from '../../shared/content/catalog.ts';
import { enemyPosition } from '../../shared/features/enemies/state.ts';
import type { Cost } from '../../shared/game/costs.ts';
import { centreOf, distance, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../shared/hex/tile.ts';
import type { GameEvent } from '../../shared/protocol/events.ts';
import type { Cue } from '../../shared/replica/cues.ts';
import type { Session } from '../../shared/replica/session.ts';
import { type CrewFigures, SWING_SECONDS } from '../actors/crew.ts';
import type { EnemyFigures } from '../actors/enemies.ts';
import type { Frame } from '../actors/frame.ts';
import { Particles } from '../actors/particles.ts';
import { colourOf, crewColour } from '../art/colour.ts';
import { SOUNDS, STRIKES } from '../audio/sounds.ts';
import { play, type Voice } from '../audio/synth.ts';
import type { Labels } from './labels.ts';

const EARSHOT = 20 * TILE_SIZE;
const PING_SECONDS = 8;

const FANFARES: Partial<Record<GameEvent['type'], Voice[]>> = {
  lanternLit: SOUNDS.lantern,
  won: SOUNDS.victory,
  hollowOpened: SOUNDS.cavern,
  standBegun: SOUNDS.rumble,
  waveWarning: SOUNDS.rumble,
  collapsed: SOUNDS.rumble,
  ritualHeld: SOUNDS.lantern,
  refused: SOUNDS.refuse,
  pickWornOut: SOUNDS.down,
  down: SOUNDS.down,
  revived: SOUNDS.find,
  chat: SOUNDS.chat,
  ping: SOUNDS.ping,
};

/** Gives each thing that happens its sight and its sound. */
export class Effects {
  /** How hard the screen shakes, in world units. */
  shake = 0;
  /** Each player's last ping. */
  readonly pings = new Map<number, { tile: Tile; atSeconds: number }>();
  private readonly particles = new Particles();
  private struckAt = 0;
  private seconds = 0;

  constructor(
    private readonly session: Session,
    private readonly crew: CrewFigures,
    private readonly enemies: EnemyFigures,
    private readonly labels: Labels,
  ) {}

  draw(frame: Frame): void {
    const { seconds, elapsed, view, overlay } = frame;
    const rumble = this.session.status.shaking ? 5 : view.status.phase === 'warning' && view.me.y > 0 ? 1.1 : 0;
    this.seconds = seconds;
    this.shake = Math.max(rumble, this.shake * Math.exp(-elapsed * 9));
    this.particles.draw(frame);
    for (const [player, { tile, atSeconds }] of this.pings) {
      const beat = (seconds - atSeconds) % 1;
      if (seconds - atSeconds > PING_SECONDS) this.pings.delete(player);
      overlay.draw('ring', centreOf(tile), {
        colour: colourOf(crewColour(player)),
        radius: 12 + beat * 34,
        alpha: 1 - beat,
        height: 10,
      });
    }
  }

  on(event: GameEvent | Cue): void {
    const { view } = this.session;
    if (event.type === 'ping') this.pings.set(event.player, { tile: event.tile, atSeconds: performance.now() / 1000 });
    // Nothing is drawn meanwhile, so it would all pile up and go off at once.
    if (document.hidden) return;
    const fanfare = FANFARES[event.type as GameEvent['type']];
    if (fanfare !== undefined) play(fanfare, 1, 0, 0);
    switch (event.type) {
      case 'tileStruck':
      case 'tileBroken':
        this.onTile(event);
        break;
      case 'enemyHurt':
      case 'enemySlain':
      case 'enemyWindup':
        this.onEnemy(event);
        break;
      case 'playerHurt':
        this.crew.hurt(event.player, this.seconds);
        if (event.player !== view.me.id) break;
        this.shake = 6;
        this.labels.float(view.me, `−${event.damage}`, '#ff6a5a', true);
        play(SOUNDS.hurt);
        break;
      case 'mined':
        this.showGain(centreOf(event.tile), event.items, event.special);
        break;
      case 'gained':
        this.showGain(view.me, event.items);
        if (event.from !== 'enemy') play(SOUNDS.craft, 1, 0, 0);
        break;
      case 'lanternLit':
        this.particles.burst(view.terrain.generator.level.hubs[event.hub], {
          count: 90,
          tint: 0xffd27a,
          glows: true,
          speed: 260,
        });
        break;
      case 'jumped':
        this.particles.burst(view.me, { count: 24, tint: 0x9ff4ff, glows: true, size: 4 });
        play(SOUNDS.jump);
        break;
    }
  }

  private playAt(at: Point, sound: readonly Voice[]): void {
    const { me } = this.session.view;
    play(
      sound,
      Math.max(0, 1 - distance(at, me) / EARSHOT) ** 2,
      Math.max(-1, Math.min(1, (2 * (at.x - me.x)) / EARSHOT)),
    );
  }

  private onTile({ type, tile, material: index, own }: Extract<Cue, { type: 'tileStruck' | 'tileBroken' }>): void {
    const material = this.session.view.terrain.materials[index];
    const isBroken = type === 'tileBroken';
    if (material === undefined || (own && !isBroken && this.seconds - this.struckAt < SWING_SECONDS)) return;
    if (own) this.struckAt = this.seconds;
    const at = centreOf(tile);
    const tint = colourOf(material.colour);
    this.particles.burst(at, isBroken ? { count: 13, tint, size: 9, speed: 95 } : { count: 4, tint });
    if (material.kind === 'ore' || material.kind === 'chest')
      this.particles.burst(at, { count: isBroken ? 8 : 2, tint: 0xfff0b0, glows: true, size: 3.5, speed: 130 });
    this.playAt(at, isBroken ? [...STRIKES[material.sound], ...SOUNDS.crumble] : STRIKES[material.sound]);
    if (own) this.shake = Math.max(this.shake, isBroken ? 2.2 : 0.8);
  }

  private onEnemy(cue: Extract<Cue, { enemy: unknown }>): void {
    const at = enemyPosition(cue.enemy, this.session.renderTick, { x: 0, y: 0 });
    const tint = colourOf(cue.enemy.kind.colour);
    this.playAt(at, { enemyHurt: SOUNDS.hit, enemySlain: SOUNDS.slay, enemyWindup: SOUNDS.hiss }[cue.type]);
    if (cue.type === 'enemySlain')
      this.particles.burst(at, { count: Math.ceil(12 * cue.enemy.kind.size), tint, size: 8, speed: 110 });
    if (cue.type !== 'enemyHurt') return;
    this.enemies.hurt(cue.enemy, this.seconds);
    this.particles.burst(at, { count: 3, tint, glows: true, size: 4 });
    this.labels.float(at, String(cue.damage), '#ffffff');
  }

  private showGain(at: Point, items: Cost, special?: string): void {
    const { catalog } = this.session.view;
    const isOre = (item: string): boolean =>
      catalog.content.materials.some((material) => material.item === item && material.kind !== 'rock');
    const lines = Object.entries(items).slice(0, 5);
    lines.forEach(([item, count], line) => {
      this.labels.float(
        { x: at.x, y: at.y - line * 18 },
        `+${count} ${itemName(catalog, item)}`,
        isOre(item) ? '#ffe9a8' : '#d9cdbb',
        isOre(item),
      );
    });
    if (special !== undefined)
      this.labels.float({ x: at.x, y: at.y - lines.length * 18 - 6 }, `${special}!`, '#9ff4ff', true);
    if (special !== undefined) play(SOUNDS.find, 1, 0, 0);
    else if (lines.some(([item]) => isOre(item))) play(SOUNDS.gain, 1, 0, 0.02);
  }
}
