import { itemUse } from '../../shared/content/catalog.ts';
import type { Fixture } from '../../shared/game/fixtures.ts';
import { centreOf, type Point } from '../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../shared/hex/tile.ts';
import { ASTROLABE_TILE, CAMP } from '../../shared/worldgen/camp.ts';
import { Lantern } from '../../shared/zones/zone-grid.ts';
import { colourOf, crewColour } from '../art/colour.ts';
import type { ModelName, Pose } from './figures.ts';
import type { Frame } from './frame.ts';

const FIRE = 0xffb060;
const HEART = 0xff5f8f;
const TORCH_RADIUS = 6.5 * TILE_SIZE;
const SOUTH = Math.PI / 2;

/** Each from the fire, in world units. */
const CAMP_PROPS: [ModelName, number, number, Pose][] = [
  ['fire', 0, 0, {}],
  ['tent', -92, -62, { yaw: 0.8, tint: 0xe8d6ae }],
  ['tent', -14, -104, { yaw: 1.35, tint: 0xd98f5f, scale: 0.9 }],
  ['stash', 56, -104, { yaw: 1.9 }],
  ['anvil', 66, -14, { yaw: 0.3 }],
  ['bench', -42, -2, { yaw: 0.2 }],
  ['bench', 8, -38, { yaw: 1.4 }],
  ['torch', -120, 88, { scale: 1.3 }],
  ['torch', 120, 88, { scale: 1.3 }],
];

function drawCamp({ figures, ground, overlay, seconds }: Frame): void {
  for (const [name, x, y, pose] of CAMP_PROPS) {
    const at = { x: CAMP.x + x, y: CAMP.y + y };
    figures.place(name, at, pose);
    ground.draw('shadow', at, { colour: 0, alpha: 0.25, radius: name === 'tent' ? 42 : name === 'torch' ? 7 : 20 });
  }
  figures.place('astrolabe', centreOf(ASTROLABE_TILE), { act: (seconds * 0.5) % (10 * Math.PI) });
  overlay.draw('glow', CAMP, { colour: FIRE, alpha: 0.5, radius: 46, height: 14 });
  for (let index = 0; index < 4; index++) {
    const age = (seconds * 0.6 + index / 4) % 1;
    figures.place(
      'spark',
      { x: CAMP.x + Math.sin(index * 5 + age * 6) * 6, y: CAMP.y },
      { height: 22 + age * 40, scale: 3.5 * (1 - age), tint: FIRE },
    );
  }
}

function drawLanterns(frame: Frame): void {
  const { view, figures, overlay, ground, lights, seconds } = frame;
  const { level } = view.terrain.generator;
  level.hubs.forEach((hub, index) => {
    if (!frame.isOnScreen(hub, hub.r) || !view.terrain.isOpen(hub.tile)) return;
    const isHeart = index === level.heart;
    const progress = view.stands.get(index)?.progress ?? 0;
    const isDark = view.lanterns[index] < Lantern.kindling;
    const power =
      view.lanterns[index] === Lantern.lit ? 1 : isDark ? 0.16 : 0.35 + 0.45 * progress + 0.05 * Math.sin(seconds * 9);
    const colour = isDark ? 0x5f86d8 : isHeart ? HEART : 0xffd27a;
    const scale = isHeart ? 1.7 : 1.15;
    figures.place('lantern', hub, { scale, tint: isDark ? 0x34487a : colour, flash: isDark ? 0 : 0.05 });
    overlay.draw('glow', hub, {
      colour,
      alpha: 0.25 + 0.55 * power,
      radius: (34 + 50 * power) * scale,
      height: 30 * scale,
    });
    lights.push({ x: hub.x, y: hub.y, radius: (4 + 7 * power) * TILE_SIZE, colour, strength: 0.55 + 0.5 * power });
    if (view.stands.has(index)) ground.draw('ring', hub, { colour, radius: 44 * scale, fill: progress });
  });
}

function drawFixture({ view, figures, overlay, lights, seconds }: Frame, at: Point, fixture: Fixture): void {
  const tint = 'item' in fixture ? colourOf(view.catalog.items.get(fixture.item)?.colour ?? '#cccccc') : 0xffffff;
  if (fixture.kind === 'torch') {
    figures.place('torch', at);
    overlay.draw('glow', at, { colour: FIRE, alpha: 0.5, radius: 26, height: 21 });
    lights.push({ ...at, radius: TORCH_RADIUS, colour: FIRE, strength: 1.25 + 0.06 * Math.sin(seconds * 8 + at.x) });
  } else if (fixture.kind === 'wall') {
    const fill = fixture.hp / (itemUse(view.catalog, fixture.item, 'wall')?.hp ?? fixture.hp);
    figures.place('wall', at, { tint });
    if (fixture.root !== '') figures.place('roots', at);
    if (fill < 1) overlay.draw('bar', at, { colour: 0xd9c9a8, radius: 12, breadth: 2.6, height: 32, fill });
  } else if (fixture.kind === 'excavator') {
    const isRunning = fixture.cycles > 0 && !fixture.blocked;
    figures.place('excavator', at, {
      tint,
      yaw: (fixture.side * Math.PI) / 3,
      stride: isRunning ? Math.sin(seconds * 45) : 0,
    });
    lights.push({ ...at, radius: 5 * TILE_SIZE, colour: FIRE, strength: isRunning ? 1 : 0.5 });
  } else if (fixture.kind === 'spring') {
    figures.place('spring', at);
    lights.push({ ...at, radius: 4 * TILE_SIZE, colour: 0x70d0ff, strength: 0.8 });
  } else {
    for (let puff = 0; puff < 5; puff++) {
      const angle = puff * 1.26 + seconds * 0.6;
      overlay.draw(
        'shadow',
        { x: at.x + Math.cos(angle) * 22, y: at.y + Math.sin(angle) * 22 },
        { colour: 0x8fd032, alpha: 0.25, radius: 30, height: 10 },
      );
    }
  }
}

/** Draws the camp, the lanterns, what the crew has built, and the gravestones. */
export function drawLandmarks(frame: Frame): void {
  const { view, figures, lights } = frame;
  if (frame.isOnScreen(CAMP, 200)) drawCamp(frame);
  drawLanterns(frame);
  for (const [tile, fixture] of view.fixtures) {
    const at = centreOf(tile);
    if (frame.isOnScreen(at, fixture.kind === 'torch' ? TORCH_RADIUS : undefined)) drawFixture(frame, at, fixture);
  }
  for (const { tile, owner } of view.graves.values()) {
    const at = centreOf(tile);
    if (!frame.isOnScreen(at)) continue;
    figures.place('grave', at, { yaw: SOUTH, tint: colourOf(crewColour(owner)) });
    lights.push({ ...at, radius: 3.5 * TILE_SIZE, colour: 0xa8c0ff, strength: 0.8 });
  }
}
