/** `deepwick/bot`: all that a script of one's own needs to play, and to set scenes in test worlds. */

export type { Enemy } from '../../shared/features/enemies/state.ts';
export type { Gravestone } from '../../shared/features/falling/state.ts';
export type { Fixture } from '../../shared/game/fixtures.ts';
export type { Crewmate } from '../../shared/game/player.ts';
export type { GameView } from '../../shared/game/view.ts';
export { headingOf } from '../../shared/hex/plane.ts';
export { centreX, centreY, columnOf, rowOf, type Tile, tileAtColumn, tileUnder } from '../../shared/hex/tile.ts';
export type { Action } from '../../shared/protocol/actions.ts';
export { callApi, type Endpoint } from '../../shared/protocol/api-client.ts';
export type { GameEvent } from '../../shared/protocol/events.ts';
export { type Input, STILL, Use } from '../../shared/protocol/input.ts';
export { Refused } from '../../shared/protocol/refusals.ts';
export type { Staging } from '../../shared/protocol/staging.ts';
export type { Behaviour, Controls } from '../bots/behaviour.ts';
export { Bot, type BotOptions } from '../bots/bot.ts';
export { playsToWin } from '../bots/brain.ts';
export { Navigator } from '../bots/navigator.ts';
export type { Crew, Recorder, Scenario } from './scenarios/scenario.ts';
