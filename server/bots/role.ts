import type { Hub } from '../../shared/worldgen/level.ts';
import type { BotBody } from './bot-body.ts';
import type { Fighter } from './skills/fighter.ts';
import type { WickMender } from './skills/wick-mender.ts';

/** What a brain lends to its role. */
export interface Skills {
  bot: BotBody;
  fighter: Fighter;
  mender: WickMender;
}

/** What a bot has spent a tick on. */
export type Duty = 'rescue' | 'stand' | 'work';

/** Whether a bot leads or follows. The brain calls these in this order. */
export interface Role {
  look?(): void;
  /** Once a second, also while it is down: all that need not be decided in every tick. */
  plan(): void;
  /** Whether it joins the fight for this cavern's lantern. Without this, it joins every one. */
  holds?(cavern: Hub): boolean;
  /** When it has nobody to revive and no stand to hold. */
  work(): void;
  /** The last word on this tick's input. */
  review(duty: Duty): void;
}
