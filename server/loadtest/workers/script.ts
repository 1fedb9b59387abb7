import type { GameView } from '../../../shared/game/view.ts';
import type { Behaviour, Controls } from '../../bots/behaviour.ts';
import { messageOf } from '../../plain-error.ts';
import { addTo } from '../figures/histogram.ts';
import type { Tally } from '../figures/tally.ts';
import { type BotEvent, type Recorder, SCENARIO_ERROR, type Scenario } from '../scenarios/scenario.ts';

const MAX_NAMES = 100;
const MAX_NAME_LENGTH = 80;

/** The names of this process's counters and checks. Each costs memory for the whole run. */
const names = new Set<string>();

function checkName(name: string): string {
  if (names.has(name)) return name;
  if (typeof name !== 'string' || name === '' || name.length > MAX_NAME_LENGTH || name === '__proto__')
    throw new Error(`a counter or check needs a name of at most ${MAX_NAME_LENGTH} characters`);
  if (names.size >= MAX_NAMES) throw new Error(`at most ${MAX_NAMES} counters and checks can have names of their own`);
  names.add(name);
  return name;
}

/** The scenario's code for one bot. Once any of it has thrown, that bot stands still, and the others play on. */
export class Script {
  private readonly eventListeners: ((event: BotEvent) => void)[] = [];
  private readonly endListeners: ((view: GameView) => void)[] = [];
  private behaviour?: Behaviour;
  private hasThrown = false;

  /** `world.tally` is replaced each time that it is reported. */
  constructor(
    scenario: Scenario,
    seed: number,
    crewSize: number,
    private readonly world: { tally: Tally },
  ) {
    const recorder: Recorder = {
      count(name, by = 1) {
        if (!Number.isFinite(by)) throw new Error(`the counter ${name} was given ${by}, which is no number`);
        addTo(world.tally.counters, checkName(name), by);
      },
      check(name, isMet) {
        // A function is truthy, so it would always pass.
        if (typeof isMet === 'function') throw new Error(`the check ${name} was given a function, not its result`);
        addTo(isMet ? world.tally.passedChecks : world.tally.failedChecks, checkName(name));
      },
      onEvent: (listener) => void this.eventListeners.push(listener),
      onEnd: (listener) => void this.endListeners.push(listener),
    };
    this.guard(() => {
      if (scenario.behaviour === undefined) return;
      this.behaviour = scenario.behaviour(seed, crewSize, recorder);
      if (typeof this.behaviour !== 'function') throw new Error('it must return a function');
    });
  }

  think(view: GameView, controls: Controls): void {
    this.guard(() => this.behaviour?.(view, controls));
  }

  hear(event: BotEvent): void {
    for (const listener of this.eventListeners) this.guard(() => listener(event));
  }

  end(view: GameView): void {
    for (const listener of this.endListeners) this.guard(() => listener(view));
  }

  private guard(run: () => void): void {
    try {
      if (!this.hasThrown) run();
    } catch (error) {
      this.hasThrown = true;
      addTo(this.world.tally.errors, `${SCENARIO_ERROR} behaviour threw: ${messageOf(error)}`);
    }
  }
}
