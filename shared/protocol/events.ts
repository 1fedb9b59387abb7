import type { CharmEvent, CharmRefusal } from '../features/charms/messages.ts';
import type { CuttingEvent } from '../features/cutting/messages.ts';
import type { DiggingEvent } from '../features/digging/messages.ts';
import type { EnemyCrewEvent, EnemyEvent } from '../features/enemies/messages.ts';
import type { FallingEvent } from '../features/falling/messages.ts';
import type { HealthRefusal } from '../features/health/messages.ts';
import type { LanternEvent, LanternRefusal } from '../features/lanterns/messages.ts';
import type { RitualEvent, RitualRefusal } from '../features/ritual/messages.ts';
import type { TalkEvent } from '../features/talk/messages.ts';
import type { TravelEvent, TravelRefusal } from '../features/travel/messages.ts';
import type { WickCrewEvent, WickEvent, WickRefusal } from '../features/wick/messages.ts';
import type { Cost } from '../game/costs.ts';

/** Why an action did nothing. */
export type Refusal =
  | { reason: 'missing'; items: Cost }
  | { reason: 'down' | 'unknown' | 'too-fast' | 'not-needed' }
  | { reason: 'out-of-reach' | 'occupied' | 'nothing-there' | 'too-many-fixtures' }
  | LanternRefusal
  | WickRefusal
  | CharmRefusal
  | HealthRefusal
  | TravelRefusal
  | RitualRefusal;

/** Told to one player. */
export type PrivateEvent =
  | { type: 'gained'; items: Cost; from: 'craft' | 'gravestone' | 'lantern' | 'enemy' | 'hopper' | 'gift' }
  | ({ type: 'refused' } & Refusal)
  | DiggingEvent
  | CuttingEvent
  | WickEvent
  | EnemyEvent
  | TravelEvent;

/** Told to the whole crew. */
export type CrewEvent =
  | { type: 'joined' | 'left'; player: number; name: string }
  | { type: 'collapsed' }
  | { type: 'pickBought'; player: number; name: string; tool: string }
  | EnemyCrewEvent
  | WickCrewEvent
  | CharmEvent
  | TalkEvent
  | FallingEvent
  | LanternEvent
  | RitualEvent;

/** What happened that the state does not show. */
export type GameEvent = PrivateEvent | CrewEvent;
