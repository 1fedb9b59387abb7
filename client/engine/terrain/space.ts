import type { OrthographicCamera } from 'three';
import type { Point } from '../../../shared/hex/plane.ts';
import { ROW_HEIGHT, TILE_SIZE, type Tile, tileAtColumn } from '../../../shared/hex/tile.ts';

/*
 * The scene is measured in world units. A point (x, y) of the plane is (x, 0, y) in the scene, and the scene's y is up.
 * The camera is orthographic and never turns, so rock needs only the two faces that look south.
 */

/** How far the camera leans from straight down, in radians. */
export const CAMERA_TILT = 0.68;

/** The top of the rock: low enough that it hides no more than the boots of whoever stands behind it. */
export const WALL_HEIGHT = 17;

/** An orthographic camera also sees what lies behind it, so it need not be far. */
const CAMERA_DISTANCE = 100;

/** Points the camera at `focus`, with `width` world units across a screen of this aspect ratio. */
export function aimCamera(camera: OrthographicCamera, focus: Point, width: number, aspect: number): void {
  camera.right = width / 2;
  camera.left = -camera.right;
  camera.top = camera.right / aspect;
  camera.bottom = -camera.top;
  const depth = camera.top * Math.tan(CAMERA_TILT) + 400;
  camera.near = CAMERA_DISTANCE - depth;
  camera.far = CAMERA_DISTANCE + depth;
  camera.position.set(
    focus.x,
    CAMERA_DISTANCE * Math.cos(CAMERA_TILT),
    focus.y + CAMERA_DISTANCE * Math.sin(CAMERA_TILT),
  );
  camera.rotation.set(CAMERA_TILT - Math.PI / 2, 0, 0);
  camera.updateProjectionMatrix();
  camera.updateMatrixWorld();
}

/** Half the width and half the depth of the ground that the camera sees. */
export function groundExtent(camera: OrthographicCamera): Point {
  return { x: camera.right, y: camera.top / Math.cos(CAMERA_TILT) };
}

/** The tiles within `extent` of the focus, and a few more for what stands tall on them. */
export function tilesInView(focus: Point, extent: Point): Tile[] {
  const tiles: Tile[] = [];
  const [left, right] = [Math.floor((focus.x - extent.x) / TILE_SIZE) - 2, (focus.x + extent.x) / TILE_SIZE + 2];
  const [top, bottom] = [Math.floor((focus.y - extent.y) / ROW_HEIGHT) - 2, (focus.y + extent.y) / ROW_HEIGHT + 3];
  for (let row = top; row <= bottom; row++)
    for (let column = left; column <= right; column++) tiles.push(tileAtColumn(column, row));
  return tiles;
}
