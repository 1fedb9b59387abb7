import type { GameView } from '../../shared/game/view.ts';
import type { Action } from '../../shared/protocol/actions.ts';
import type { Input } from '../../shared/protocol/input.ts';

/** What a bot plays with. `input` is reset to rest each tick, and keeps its last facing. */
export interface Controls {
  readonly input: Input;
  readonly act: (action: Action) => void;
}

/** Called once a tick, with what the player knows, to do what a player can. */
export type Behaviour = (view: GameView, controls: Controls) => void;
