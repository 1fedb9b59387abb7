import { OrthographicCamera, Scene, WebGLRenderer } from 'three';
import type { Point } from '../../../shared/hex/plane.ts';
import { TILE_SIZE } from '../../../shared/hex/tile.ts';
import { autoQuality, QUALITIES, qualityInUse, settings } from '../settings.ts';
import { aimCamera, CAMERA_TILT, groundExtent } from '../terrain/space.ts';

/** The most pixels to draw at each quality. The lowest saves on detail instead, so that figures and warnings stay sharp. */
const PIXELS = { low: 1280 * 720, medium: 1_400_000, high: 4_200_000 };
/** The ground in view, in square tiles, on a desktop and on a phone; and the most across and down. */
const AREA = { wide: 470, small: 300 };
const MAX_TILES = { across: 38, down: 28 };
const SLOW_FRAME_MS = 36;
const JUDGE_AFTER_MS = 2500;

/** The canvas, its camera, and how finely it is drawn. */
export class Viewport {
  readonly scene = new Scene();
  readonly camera = new OrthographicCamera();
  readonly renderer: WebGLRenderer;
  readonly focus: Point = { x: 0, y: 0 };
  /** Half of the ground in view. */
  extent: Point = { x: 0, y: 0 };
  /** In CSS pixels. Asking the window can make the browser lay the page out, so it is asked once a frame. */
  size = { width: innerWidth, height: innerHeight };
  /** Zooms out: it multiplies the width of the view that suits the screen. */
  drawBack = 1;
  private frames: number[] = [];

  constructor(readonly canvas: HTMLCanvasElement) {
    const probe = document.createElement('canvas').getContext('webgl2', { failIfMajorPerformanceCaveat: true });
    const chip = probe?.getParameter(
      probe.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? probe.RENDERER,
    );
    if (probe === null || /swiftshader|llvmpipe/i.test(chip)) autoQuality.value = 'low';
    probe?.getExtension('WEBGL_lose_context')?.loseContext();
    // three.js would make a transparent canvas, which the browser blends with the page beneath in every frame.
    const context = canvas.getContext('webgl2', {
      alpha: false,
      antialias: qualityInUse.value === 'high',
      powerPreference: 'high-performance',
    });
    this.renderer = new WebGLRenderer({ canvas, context: context ?? undefined });
    this.scene.matrixWorldAutoUpdate = false;
  }

  /** Without a `width` in world units, the view is as large as suits the screen. */
  look(at: Point, width?: number): void {
    const { canvas, renderer } = this;
    const [cssWidth, cssHeight] = [innerWidth, innerHeight];
    this.size = { width: cssWidth, height: cssHeight };
    const aspect = cssWidth / cssHeight;
    const scale = Math.min(devicePixelRatio, Math.sqrt(PIXELS[qualityInUse.value] / (cssWidth * cssHeight)));
    const [pixelsAcross, pixelsDown] = [Math.round(cssWidth * scale), Math.round(cssHeight * scale)];
    if (canvas.width !== pixelsAcross || canvas.height !== pixelsDown)
      renderer.setSize(pixelsAcross, pixelsDown, false);
    const area = Math.min(cssWidth, cssHeight) < 500 ? AREA.small : AREA.wide;
    const tiles = Math.min(Math.sqrt(area * aspect), MAX_TILES.across, MAX_TILES.down * aspect);
    Object.assign(this.focus, at);
    aimCamera(this.camera, at, width ?? tiles * TILE_SIZE * this.drawBack, aspect);
    this.extent = groundExtent(this.camera);
  }

  /** Where a place, `height` above the floor, is on the screen, in CSS pixels. */
  project(at: Point, height = 0): Point {
    const { focus, extent } = this;
    return {
      x: ((1 + (at.x - focus.x) / extent.x) * this.size.width) / 2,
      y: ((1 + (at.y - height * Math.tan(CAMERA_TILT) - focus.y) / extent.y) * this.size.height) / 2,
    };
  }

  floorUnder({ x, y }: Point): Point {
    const { focus, extent } = this;
    return { x: focus.x + ((2 * x) / innerWidth - 1) * extent.x, y: focus.y + ((2 * y) / innerHeight - 1) * extent.y };
  }

  /** Steps the quality down when most frames of the last few seconds were slow. */
  judgeSpeed(frameMs: number): void {
    if (settings.quality.value !== 'auto' || autoQuality.value === 'low') return;
    this.frames.push(Math.min(frameMs, 500));
    if (this.frames.reduce((sum, each) => sum + each, 0) < JUDGE_AFTER_MS) return;
    const isSlow = this.frames.filter((each) => each > SLOW_FRAME_MS).length > this.frames.length / 2;
    if (isSlow) autoQuality.value = QUALITIES[QUALITIES.indexOf(autoQuality.value) - 1];
    this.frames = [];
  }

  render(): void {
    this.renderer.render(this.scene, this.camera);
  }
}
