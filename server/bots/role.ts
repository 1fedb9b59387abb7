import type { Hub } from '../../shared/worldgen/level.ts';
import type { BotBody } from './bot-body.ts';
import type { Fighter } from './skills/fighter.ts';
import type { WickMender } from './skills/wick-mender.ts';

/** The skills that a bot's `Brain` shares with its role. */
export interface Skills {
  bot: BotBody;
  fighter: Fighter;
  mender: WickMender;
}

/** What a bot has spent a tick on. */
export type Duty = 'rescue' | 'stand' | 'work';

/** Whether a bot leads or follows. The brain calls these in this order. */
export interface BotRole {
  look?(): void;
  /** Called once a second, even while the bot is down, for all that need not be decided in every tick. */
  plan(): void;
  /** Whether the bot joins the fight for this cavern's lantern. Without this, it joins every one. */
  holds?(cavern: Hub): boolean;
  /** Called when the bot has nobody to revive and no stand to hold. */
  work(): void;
  /** Called last, to correct this tick's input. */
  review(duty: Duty): void;
}
