import { computed, signal } from '@preact/signals';
import { remembered } from './remembered.ts';

/** The qualities of the picture, from the lowest up. */
export const QUALITIES = ['low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITIES)[number];

export const HUD_SIZES = [1, 1.25, 1.5, 2];

export const settings = {
  /** The HUD's scale. A screen that is too small for it gets the largest size that fits. */
  hudSize: remembered('hudSize', 1, (value) => HUD_SIZES.includes(value as number)),
  /** From 0, silent, to 1. */
  volume: remembered('volume', 0.7, (value) => typeof value === 'number' && value >= 0 && value <= 1),
  /** The music's share of that. */
  musicVolume: remembered('musicVolume', 0.7, (value) => typeof value === 'number' && value >= 0 && value <= 1),
  quality: remembered<Quality | 'auto'>('quality', 'auto', (value) => ['auto', ...QUALITIES].includes(value as string)),
  /** Holding dig on a lode digs round it. Without this it chips the ore out. */
  followsRims: remembered('followsRims', true, (value) => typeof value === 'boolean'),
  reducedMotion: remembered(
    'reducedMotion',
    matchMedia('(prefers-reduced-motion: reduce)').matches,
    (value) => typeof value === 'boolean',
  ),
};

/** What `auto` has settled on for this machine. */
export const autoQuality = signal<Quality>('high');

export const qualityInUse = computed(() =>
  settings.quality.value === 'auto' ? autoQuality.value : settings.quality.value,
);
