import {
  BoxGeometry,
  BufferAttribute,
  BufferGeometry,
  CylinderGeometry,
  Euler,
  IcosahedronGeometry,
  Matrix4,
  OctahedronGeometry,
  Quaternion,
  RingGeometry,
  TorusGeometry,
  Vector3,
} from 'three';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { channelsOf } from '../art/colour.ts';

export type Triple = [number, number, number];

/** The solids that models are made of. Each fills a cube of one unit. */
const SOLIDS = {
  box: () => new BoxGeometry(),
  ball: () => new IcosahedronGeometry(0.56, 0),
  orb: () => new IcosahedronGeometry(0.52, 1),
  gem: () => new OctahedronGeometry(0.5),
  cone: () => new CylinderGeometry(0, 0.5, 1, 6),
  spike: () => new CylinderGeometry(0, 0.5, 1, 4),
  drum: () => new CylinderGeometry(0.5, 0.5, 1, 6),
  taper: () => new CylinderGeometry(0.36, 0.5, 1, 6),
  ring: () => new TorusGeometry(0.46, 0.04, 4, 14),
  hoop: () => new RingGeometry(0.445, 0.5, 16).rotateX(-Math.PI / 2),
};

/** One solid of a model. A model stands on the origin and faces along x; y is up. */
export interface Part {
  solid: keyof typeof SOLIDS;
  /** 0xRRGGBB. */
  colour: number;
  at: Triple;
  size: Triple | number;
  turn?: Triple;
  /** The part's colour is multiplied by the figure's own. */
  tinted?: boolean;
  /** The part shows in the dark. */
  glows?: boolean;
  /** An eye's gleam shows even from behind. */
  isEye?: boolean;
  /** False leaves out its dark outline. */
  outlined?: boolean;
  /** The part is only the white rim round the whole figure. */
  isRim?: boolean;
  /**
   * The part turns about the point (x, y) in the model's side view, by this many radians for each unit of `stride` or
   * `act`.
   */
  hinge?: { x: number; y: number; stride?: number; act?: number };
  /** The hinge is in the front view instead, as a wing's is. */
  flaps?: boolean;
}

/** A figure's `stride` swings, sways or flickers its hinged parts, and its `act` runs from 0 to 1 through a blow. */
export type Model = readonly Part[];

/** The part and its twin on the other side, whose stride is half a step later. Wings beat together. */
export function pair(part: Part): Part[] {
  const [x, y, z] = part.at;
  const [roll, yaw, pitch] = part.turn ?? [0, 0, 0];
  const { stride = 0, act = 0 } = part.hinge ?? {};
  const hinge = part.hinge && { ...part.hinge, stride: -stride, act: part.flaps ? -act : act };
  return [part, { ...part, at: [x, y, -z], turn: [-roll, -yaw, pitch], hinge }];
}

/** The figure with a white rim, which sets it apart from any crowd. */
export function rimmed(model: Model): Model {
  return [...model, ...model.map((part) => ({ ...part, isRim: true }))];
}

/** The bits of a vertex's `paint.a`. */
export const Trait = { tinted: 1, glows: 2, flaps: 4, outline: 8, rim: 16 } as const;

const INK = 0x120d10;
const OUTLINE_WIDTH = 0.8;
const RIM_WIDTH = 2.1;

/** Joins parts into one geometry. The outline is each part again, a little larger, inside out and dark. */
export function buildModel(parts: Model): BufferGeometry {
  const [positions, normals, paints, hinges] = [[], [], [], []] as number[][];
  const add = (
    { solid, at, size, turn = [0, 0, 0], colour, tinted, glows, hinge, flaps, isRim }: Part,
    grow: number,
  ): void => {
    const scale = new Vector3(...(typeof size === 'number' ? [size, size, size] : size)).addScalar(2 * grow);
    const made: BufferGeometry = SOLIDS[solid]();
    const shape = (made.index === null ? made : made.toNonIndexed()).applyMatrix4(
      new Matrix4().compose(new Vector3(...at), new Quaternion().setFromEuler(new Euler(...turn)), scale),
    );
    shape.computeVertexNormals();
    const { position: corners, normal } = shape.attributes;
    const surface = (tinted ? Trait.tinted : 0) | (glows ? Trait.glows : 0);
    const traits = (isRim ? Trait.rim : grow > 0 ? Trait.outline : surface) | (flaps ? Trait.flaps : 0);
    for (let index = 0; index < corners.count; index++) {
      const corner = grow > 0 ? corners.count - 1 - index : index;
      positions.push(corners.getX(corner), corners.getY(corner), corners.getZ(corner));
      // An outline needs no shading, so its faces can share their corners.
      normals.push(...(grow > 0 ? [0, 1, 0] : [normal.getX(corner), normal.getY(corner), normal.getZ(corner)]));
      paints.push(...channelsOf(isRim ? 0xffffff : grow > 0 ? INK : colour), traits);
      hinges.push(hinge?.x ?? 0, hinge?.y ?? 0, hinge?.stride ?? 0, hinge?.act ?? 0);
    }
  };
  for (const part of parts) {
    add(part, part.isRim ? RIM_WIDTH : 0);
    const isSlight = Math.max(...[part.size].flat()) < 6 || part.solid === 'ring';
    if (part.outlined !== false && !part.glows && !part.isRim && !isSlight) add(part, OUTLINE_WIDTH);
  }
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
    .setAttribute('normal', new BufferAttribute(new Float32Array(normals), 3))
    .setAttribute('paint', new BufferAttribute(new Float32Array(paints), 4))
    .setAttribute('hinge', new BufferAttribute(new Float32Array(hinges), 4));
  return mergeVertices(geometry, 0.01);
}
