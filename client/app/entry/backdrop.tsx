import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { ORE_SHAPES } from '../../../shared/content/textures.ts';
import { Noise } from '../../../shared/worldgen/noise.ts';
import { roll } from '../../../shared/worldgen/random.ts';
import { ORE_OUTLINES } from '../../engine/art/shapes.ts';

const STRATA = ['#8a6440', '#b86c44', '#8d9094', '#5b6e88', '#4a3672'];
const ORES = ['#e8834a', '#ffd23f', '#6fa0ff', '#ff4f9a', '#eef3ff'];
const CAVES = new Noise(5, 0);

/** Layered rock with ore in it, lit from the middle. */
function paint(canvas: HTMLCanvasElement): void {
  const pen = Object.assign(canvas, { width: 1600, height: 1200 }).getContext('2d') as CanvasRenderingContext2D;
  const hex = new Path2D('M0-26l22.500 13v26L0 26l-22.500-13v-26z');
  for (let row = 0; row < 30; row++) {
    for (let column = 0; column < 34; column++) {
      const chance = roll(3, row, column);
      pen.setTransform(1, 0, 0, 1, column * 48 + (row % 2) * 24, row * 41.6);
      if (CAVES.at(column / 3.5, row / 3) < 0.27) continue;
      pen.globalAlpha = 0.7 + 0.3 * roll(4, row, column);
      pen.fillStyle = STRATA[Math.max(0, Math.min(4, Math.floor((row - 3) / 4.6 + chance * 0.7)))];
      pen.fill(hex);
      if (chance > 0.07) continue;
      const { d, stroke } = ORE_OUTLINES[ORE_SHAPES[Math.floor(chance * 150)]];
      const colour = ORES[Math.floor(chance * 999) % ORES.length];
      pen.transform(1.4, 0, 0, 1.4, -17, -17);
      Object.assign(pen, {
        globalAlpha: 1,
        fillStyle: colour,
        strokeStyle: colour,
        lineWidth: stroke ?? 0,
        lineCap: 'round',
      });
      if (stroke === undefined) pen.fill(new Path2D(d));
      else pen.stroke(new Path2D(d));
    }
  }
  const dark = pen.createRadialGradient(800, 560, 120, 800, 600, 900);
  dark.addColorStop(0, '#3a1c0670');
  dark.addColorStop(1, '#0b0810f8');
  pen.resetTransform();
  Object.assign(pen, { globalAlpha: 1, fillStyle: dark }).fillRect(0, 0, 1600, 1200);
}

export function Backdrop(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => paint(canvas.current as HTMLCanvasElement), []);
  return <canvas class="backdrop" ref={canvas} />;
}
