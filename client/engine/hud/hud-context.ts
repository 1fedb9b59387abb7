import type { ReadonlySignal } from '@preact/signals';
import type { Advice } from '../advice.ts';
import type { Context } from '../context.ts';
import type { Controller } from '../input/controller.ts';
import type { Devices } from '../input/devices.ts';
import type { OfferedPrompt } from '../prompts.ts';

/** What the HUD's frame needs beyond a feature's context. */
export interface HudContext extends Context {
  readonly advice: ReadonlySignal<Advice>;
  readonly controller: Controller;
  readonly devices: Pick<Devices, 'touch' | 'tap'>;
  readonly isGraphicsLost: boolean;
  /** One for each key that does something. The screen lists these, and the keys run the same. */
  readonly prompts: ReadonlySignal<OfferedPrompt[]>;
}
