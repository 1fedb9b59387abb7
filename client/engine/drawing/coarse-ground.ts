import { Mesh, NearestFilter, PlaneGeometry, ShaderMaterial, WebGLRenderTarget } from 'three';
import type { Point } from '../../../shared/hex/plane.ts';

const VERTEX = /* glsl */ `
varying vec2 at;
void main() {
  at = uv;
  gl_Position = projectionMatrix * (modelViewMatrix * vec4(position, 1));
  // A little behind the floor, so that it hides nothing that lies there.
  gl_Position.z += .008;
}`;
const FRAGMENT =
  'uniform sampler2D ground; varying vec2 at; void main() { gl_FragColor = textureLod(ground, at, 0.); }';

/**
 * The terrain, drawn at half the canvas's resolution and laid out as a flat floor. Figures are drawn at full
 * resolution.
 */
export class CoarseGround extends Mesh<PlaneGeometry, ShaderMaterial> {
  readonly target = new WebGLRenderTarget(1, 1, { magFilter: NearestFilter, minFilter: NearestFilter });

  constructor() {
    super(
      new PlaneGeometry(2, 2).rotateX(-Math.PI / 2),
      new ShaderMaterial({ vertexShader: VERTEX, fragmentShader: FRAGMENT }),
    );
    this.material.uniforms.ground = { value: this.target.texture };
    Object.assign(this, { frustumCulled: false, renderOrder: -1 });
  }

  cover({ width, height }: HTMLCanvasElement, focus: Point, extent: Point): void {
    this.target.setSize(Math.ceil(width / 2), Math.ceil(height / 2));
    this.position.set(focus.x, 0, focus.y);
    this.scale.set(extent.x, 1, extent.y);
    this.updateMatrixWorld();
  }

  override dispose(): void {
    for (const part of [this.target, this.geometry, this.material]) part.dispose();
  }
}
