import { computed, type Signal, signal } from '@preact/signals';

/** From the lowest up. */
export const QUALITIES = ['low', 'medium', 'high'] as const;
export type Quality = (typeof QUALITIES)[number];

/** A signal that this browser remembers. One that blocks storage keeps it until the page closes. */
function remembered<T>(name: string, initial: T, isValid: (value: unknown) => boolean): Signal<T> {
  const key = `deepwick.${name}`;
  const setting = signal(initial);
  try {
    const stored: unknown = JSON.parse(localStorage.getItem(key) ?? 'null');
    if (isValid(stored)) setting.value = stored as T;
  } catch {}
  // Only a choice is stored, so that a default which follows the system goes on following it.
  let stored = setting.value;
  setting.subscribe((value) => {
    if (value === stored) return;
    stored = value;
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {}
  });
  return setting;
}

export const settings = {
  /** From 0, silent, to 1. */
  volume: remembered('volume', 0.7, (value) => typeof value === 'number' && value >= 0 && value <= 1),
  quality: remembered<Quality | 'auto'>('quality', 'auto', (value) => ['auto', ...QUALITIES].includes(value as string)),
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
