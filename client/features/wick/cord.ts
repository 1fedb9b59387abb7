import { BufferAttribute, BufferGeometry, DoubleSide, Mesh, ShaderMaterial } from 'three';
import { centreOf, distance, lerp, type Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE, type Tile } from '../../../shared/hex/tile.ts';
import { Lantern } from '../../../shared/zones/zone-grid.ts';
import type { Frame } from '../../engine/drawing/frame.ts';
import type { LightField } from '../../engine/terrain/light-field.ts';
import { showsFlame } from '../torches/flames.ts';
import { type CordLink, cordLinks } from './cord-links.ts';

/** The cord hangs from torch to torch, high enough to show over the wall of a narrow tunnel. */
const HEIGHT = { knot: 17, middle: 11 };
/** Half the cord's width, with its glow. */
const HALF_WIDTH = 9;
const BURNING_SHARE = { whole: 1, start: 0.7, none: -1 };
const PULSE_GAP = 7 * TILE_SIZE;
/** Knots this far off the screen still count, since their links may cross it. */
const MARGIN = 8 * TILE_SIZE;

const VERTEX = /* glsl */ `
// How far along and across the cord a vertex is, and whether it burns there.
attribute vec3 place;
uniform float seconds, blazeBelow;
varying vec2 at;
varying vec3 core, halo;
void main() {
  float pulse = pow(1. - fract(seconds * .8 - place.x / ${PULSE_GAP}.), 3.);
  float heat = max(pulse, 1.6 * smoothstep(0., 60., position.z - blazeBelow));
  at = vec2(place.x / 7., place.y);
  core = mix(vec3(.5, .52, .58), mix(vec3(1, .58, .14), vec3(1.3, 1.3, 1.1), heat), place.z);
  halo = vec3(1, .55, .16) * (.4 + 1.1 * heat) * place.z;
  gl_Position = projectionMatrix * (viewMatrix * vec4(position, 1));
}`;
const FRAGMENT = /* glsl */ `
varying vec2 at;
varying vec3 core, halo;
void main() {
  float off = abs(at.y), twist = abs(fract(at.x + at.y * 1.6) - .5) * 2.;
  // Ash crumbles between its twists.
  float body = clamp((.27 - off) * 12., 0., 1.) * clamp(twist * 5. - .8 + halo.r * 9., 0., 1.);
  gl_FragColor = vec4(core * (.76 + .3 * twist) * body + halo * (1. - off) * (1. - off) * (1. - body), body);
}`;

/** A line through tiles' centres with its corners rounded off, and with a point between each two. */
function smoothed(link: Tile[]): Point[] {
  const between = (a: Point, b: Point): Point => ({ x: lerp(a.x, b.x, 0.5), y: lerp(a.y, b.y, 0.5) });
  let points = link.map(centreOf).flatMap((at, index, all) => (index === 0 ? [at] : [between(all[index - 1], at), at]));
  for (let pass = 0; pass < 4; pass++)
    points = points.map((at, index, all) =>
      index % (all.length - 1) === 0 ? at : between(at, between(all[index - 1], all[index + 1])),
    );
  return points;
}

/** The wick as one cord from torch to torch. A pulse runs down it while it burns, and past a break it is ash. */
export class Cord extends Mesh<BufferGeometry, ShaderMaterial> {
  private laidOut = '';

  constructor(light: LightField) {
    super(
      new BufferGeometry(),
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        uniforms: { seconds: light.uniforms.seconds, blazeBelow: { value: 0 } },
        transparent: true,
        premultipliedAlpha: true,
        depthWrite: false,
        side: DoubleSide,
        forceSinglePass: true,
      }),
    );
    Object.assign(this, { frustumCulled: false, matrixAutoUpdate: false, renderOrder: 1 });
  }

  /** `groundVersion` changes with the tunnels and the flames. The cord is white-hot below `blazeBelow`, a y of the plane. */
  update({ session, view, isOnScreen }: Frame, groundVersion: number, blazeBelow: number): void {
    this.material.uniforms.blazeBelow.value = blazeBelow;
    const key = `${groundVersion} ${view.fixtures.size}`;
    if (key === this.laidOut) return;
    this.laidOut = key;
    const torches = [...view.fixtures]
      .filter(([tile, fixture]) => fixture.kind === 'torch' && isOnScreen(centreOf(tile), MARGIN))
      .map(([tile]) => tile);
    const lanterns = view.terrain.generator.level.hubs
      .filter((hub, index) => view.lanterns[index] >= Lantern.kindling && isOnScreen(hub, hub.r + MARGIN))
      .map(({ tile }) => tile);
    this.layOut(torches.length === 0 ? [] : cordLinks(view, torches, lanterns, (torch) => showsFlame(session, torch)));
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  private layOut(links: CordLink[]): void {
    const [positions, places, indices] = [[], [], []] as number[][];
    for (const { tiles: link, burns } of links) {
      const points = smoothed(link);
      points.forEach((at, index) => {
        const [before, after] = [points[index - 1] ?? at, points[index + 1] ?? at];
        const widening = HALF_WIDTH / (distance(before, after) || 1);
        const share = index / (points.length - 1);
        const height = lerp(HEIGHT.knot, HEIGHT.middle, Math.sin(share * Math.PI));
        // Each link holds one pulse, which leaves it just as the next link's sets out.
        const along = share * PULSE_GAP * Math.ceil(link.length / 10);
        const first = positions.length / 3;
        for (const side of [-1, 1]) {
          positions.push(
            at.x + side * (after.y - before.y) * widening,
            height,
            at.y - side * (after.x - before.x) * widening,
          );
          places.push(along, side, Number(share <= BURNING_SHARE[burns]));
        }
        if (index > 0) indices.push(first - 2, first - 1, first, first - 1, first + 1, first);
      });
    }
    this.visible = links.length > 0;
    this.geometry.dispose();
    this.geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
      .setAttribute('place', new BufferAttribute(new Float32Array(places), 3))
      .setIndex(indices);
  }
}
