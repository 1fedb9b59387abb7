import type { Point } from '../../../shared/hex/plane.ts';
import { CHIP } from '../models/particle-models.ts';
import type { Layers } from './layers.ts';

const MAX_PARTICLES = 300;
const GRAVITY = 520;

interface Particle extends Point {
  height: number;
  dx: number;
  dy: number;
  rise: number;
  life: number;
  size: number;
  tint: number;
  glows: boolean;
}

export interface Burst {
  count: number;
  tint: number;
  size?: number;
  speed?: number;
  glows?: boolean;
}

/** Chips and sparks that fly, bounce and shrink away. */
export class Particles {
  private live: Particle[] = [];

  burst({ x, y }: Point, { count, tint, size = 6, speed = 80, glows = false }: Burst): void {
    for (let made = 0; made < count && this.live.length < MAX_PARTICLES; made++) {
      const angle = Math.random() * 2 * Math.PI;
      const pace = speed * (0.3 + Math.random());
      const motion = { dx: Math.cos(angle) * pace, dy: Math.sin(angle) * pace, rise: 60 + Math.random() * speed * 1.3 };
      this.live.push({
        x,
        y,
        height: 16,
        ...motion,
        life: 0.4 + Math.random() * 0.35,
        size: size * (0.6 + Math.random() * 0.8),
        tint,
        glows,
      });
    }
  }

  draw({ elapsed, figures, overlay }: Layers & { elapsed: number }): void {
    if (this.live.length === 0) return;
    for (const particle of this.live) {
      particle.life -= elapsed;
      particle.x += particle.dx * elapsed;
      particle.y += particle.dy * elapsed;
      particle.rise -= GRAVITY * elapsed;
      particle.height = Math.max(1, particle.height + particle.rise * elapsed);
      if (particle.height === 1)
        Object.assign(particle, { rise: -particle.rise * 0.35, dx: particle.dx * 0.5, dy: particle.dy * 0.5 });
      const { height, tint, life, size, glows } = particle;
      const scale = size * Math.min(1, Math.max(0, life * 4));
      if (glows)
        overlay.draw('lane', particle, {
          colour: tint,
          height,
          yaw: life * 14,
          radius: scale * 0.36,
          breadth: scale * 0.5,
        });
      else figures.place(CHIP, particle, { height, tint, yaw: life * 14, scale });
    }
    this.live = this.live.filter(({ life }) => life > 0);
  }
}
