import {
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  InterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
  ShaderMaterial,
} from 'three';
import type { Point } from '../../../shared/hex/plane.ts';

/** `glow` adds light; the others paint over. `fill` cuts a `ring` by the clock, and a `bar` and a `lane` by length. Below zero it leaves the rest of a ring out. */
type Shape = 'shadow' | 'spot' | 'glow' | 'hex' | 'ring' | 'bar' | 'lane' | 'disc';

export interface Decal {
  colour: number;
  alpha?: number;
  /** Half the decal's length and half its width. */
  radius: number;
  breadth?: number;
  height?: number;
  yaw?: number;
  fill?: number;
}

// Without a graphics card every pixel pays for every branch. So all shapes are built from one soft-edged quad.
const VARYINGS = 'varying vec3 at; varying vec4 colour;';
const VERTEX = /* glsl */ `
attribute vec3 fade;
attribute vec4 paint;
${VARYINGS}
void main() {
  at = fade;
  colour = paint;
  gl_Position = projectionMatrix * (viewMatrix * vec4(position, 1));
}`;
const FRAGMENT = /* glsl */ `
${VARYINGS}
void main() {
  float inside = clamp((1. - dot(at.xy, at.xy)) * at.z, 0., 1.);
  gl_FragColor = colour * (inside * inside * inside);
}`;

/** A vertex has a position, a place in its quad with the sharpness of the edge, and a premultiplied colour. */
const FLOATS = 10;
const QUAD = [0, 1, 2, 1, 3, 2];
const TURN = 2 * Math.PI;
/** A glow's rim is too faint to see, so its quad stops short of its radius. */
const GLOW_SHARE = 0.74;

/** Flat marks, in one draw call: on the ground, or over everything. */
export class Decals extends Mesh<BufferGeometry, ShaderMaterial> {
  private readonly buffer: InterleavedBuffer;
  private written = 0;
  /** What the next vertices are painted with. */
  private readonly brush = { red: 0, green: 0, blue: 0, alpha: 0, height: 0, sharpness: 1 };

  constructor(isOverAll: boolean, quads = 4096) {
    super(
      new BufferGeometry(),
      new ShaderMaterial({
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        transparent: true,
        premultipliedAlpha: true,
        depthWrite: false,
        depthTest: !isOverAll,
        side: DoubleSide,
        forceSinglePass: true,
      }),
    );
    this.buffer = new InterleavedBuffer(new Float32Array(quads * 4 * FLOATS), FLOATS).setUsage(DynamicDrawUsage);
    this.geometry
      .setAttribute('position', new InterleavedBufferAttribute(this.buffer, 3, 0))
      .setAttribute('fade', new InterleavedBufferAttribute(this.buffer, 3, 3))
      .setAttribute('paint', new InterleavedBufferAttribute(this.buffer, 4, 6))
      .setIndex(Array.from({ length: quads * 6 }, (_, at) => Math.floor(at / 6) * 4 + QUAD[at % 6]));
    Object.assign(this, { frustumCulled: false, matrixAutoUpdate: false, renderOrder: isOverAll ? 2 : 1 });
  }

  draw(
    shape: Shape,
    at: Point,
    { colour, alpha = 1, radius, breadth = radius, height = 0.5, yaw = 0, fill = 1 }: Decal,
  ): void {
    this.brush.height = height;
    this.dip(colour, alpha);
    switch (shape) {
      case 'shadow':
        this.spot(at, radius, 1.8);
        break;
      case 'spot':
        this.spot(at, radius, radius * 0.3 + 1);
        break;
      case 'glow':
        this.dip(colour, alpha * 0.72);
        this.brush.alpha = 0;
        this.spot(at, radius * GLOW_SHARE, 1);
        break;
      case 'hex':
        this.arc(at, radius * 0.92, radius * 0.1, yaw, 0, 1, 6);
        break;
      case 'ring': {
        const [middle, halfWidth] = [radius * 0.92, Math.min(3.5, 0.6 + radius * 0.07)];
        this.arc(at, middle, halfWidth, yaw, 0, Math.abs(fill));
        this.dip(colour, alpha * 0.2);
        if (fill >= 0) this.arc(at, middle, halfWidth, yaw, fill, 1);
        break;
      }
      case 'bar':
        this.dip(0x100d10, alpha);
        this.strip(at, yaw, -radius - 1, radius + 1, breadth * 1.15);
        this.dip(colour, alpha);
        this.strip(at, yaw, -radius, radius * (2 * fill - 1), breadth * 0.7);
        break;
      case 'lane':
        this.strip(at, yaw, -radius, radius * (2 * fill - 1), breadth);
        this.dip(colour, alpha * 0.4);
        if (fill < 1) this.strip(at, yaw, radius * (2 * fill - 1), radius, breadth);
        break;
      case 'disc':
        this.spot(at, radius * fill, radius * 0.3 * fill + 1);
        this.arc(at, radius * 0.96, 0.6 + radius * 0.04, 0, 0, 1);
        this.dip(colour, alpha * 0.35);
        this.spot(at, radius, radius * 0.3 + 1);
    }
  }

  empty(): void {
    this.written = 0;
  }

  upload(): void {
    this.visible = this.written > 0;
    if (!this.visible) return;
    this.geometry.setDrawRange(0, (this.written / FLOATS / 4) * 6);
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.written);
    this.buffer.needsUpdate = true;
  }

  override dispose(): void {
    this.geometry.dispose();
    this.material.dispose();
  }

  private dip(colour: number, alpha: number): void {
    const { brush } = this;
    brush.red = ((colour >> 16) / 255) * alpha;
    brush.green = (((colour >> 8) & 255) / 255) * alpha;
    brush.blue = ((colour & 255) / 255) * alpha;
    brush.alpha = alpha;
  }

  private spot({ x, y }: Point, radius: number, sharpness: number): void {
    this.brush.sharpness = sharpness;
    for (let down = -1; down <= 1; down += 2)
      for (let across = -1; across <= 1; across += 2) this.vertex(x + across * radius, y + down * radius, across, down);
  }

  /** A strip along the line through a point, between two distances from it. */
  private strip({ x, y }: Point, yaw: number, from: number, to: number, halfWidth: number): void {
    const cos = Math.cos(yaw);
    const sin = Math.sin(yaw);
    this.brush.sharpness = 1 + halfWidth * 0.5;
    this.edge(x + cos * from, y + sin * from, -sin * halfWidth, cos * halfWidth);
    this.edge(x + cos * to, y + sin * to, -sin * halfWidth, cos * halfWidth);
  }

  /** An arc between two shares of a turn, clockwise from the top. */
  private arc(
    { x, y }: Point,
    radius: number,
    halfWidth: number,
    yaw: number,
    from: number,
    to: number,
    sides = 3.4 * Math.sqrt(radius),
  ): void {
    const steps = Math.ceil(sides * (to - from));
    this.brush.sharpness = 1 + halfWidth * 0.5;
    // Each quad has two edges, and the second is where the next quad starts.
    for (let edge = 1; edge <= 2 * steps; edge++) {
      const angle = yaw + TURN * (from + ((to - from) * (edge >> 1)) / steps - 0.25);
      const cos = Math.cos(angle);
      const sin = Math.sin(angle);
      this.edge(x + cos * radius, y + sin * radius, cos * halfWidth, sin * halfWidth);
    }
  }

  private edge(x: number, y: number, asideX: number, asideY: number): void {
    this.vertex(x - asideX, y - asideY, 0, -1);
    this.vertex(x + asideX, y + asideY, 0, 1);
  }

  /** Adds a vertex, unless the buffer is full. */
  private vertex(x: number, y: number, across: number, down: number): void {
    const { brush, written: at } = this;
    const numbers = this.buffer.array;
    if (at === numbers.length) return;
    numbers[at] = x;
    numbers[at + 1] = brush.height;
    numbers[at + 2] = y;
    numbers[at + 3] = across;
    numbers[at + 4] = down;
    numbers[at + 5] = brush.sharpness;
    numbers[at + 6] = brush.red;
    numbers[at + 7] = brush.green;
    numbers[at + 8] = brush.blue;
    numbers[at + 9] = brush.alpha;
    this.written += FLOATS;
  }
}
