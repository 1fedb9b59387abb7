import type { Endpoint } from '../../shared/protocol/api-client.ts';
import { readLink } from '../../shared/protocol/links.ts';
import { PlainError } from '../plain-error.ts';
import { type InvitedWorld, lengthOf, type Plan } from './plan.ts';
import type { Scenario } from './scenarios/scenario.ts';
import { DEFAULT_LIMITS, FLAG_FIGURES, type FlagLimits, figureNamed, limitsOfScenario } from './verdict/limits.ts';

const DEFAULT_PLAYERS = 64;
const DEFAULT_RAMP_PLAYERS = 2048;
const DEFAULT_PER_WORLD = 8;
const DEFAULT_SECONDS = 30;

/** The flags of `loadtest`. Those whose default depends on the others are undefined unless they were given. */
export interface LoadTestFlags extends Omit<Plan, 'players' | 'perWorld' | 'seconds' | 'invited'> {
  players?: number;
  perWorld?: number;
  seconds?: number;
  url?: string;
  adminToken?: string;
  invite?: string[];
  content?: string[];
  ramp?: boolean;
  limits?: boolean;
  maxTickMs?: number;
  maxAckMs?: number;
  maxJoinMs?: number;
  maxFreezeMs?: number;
  maxBytes?: number;
  maxCpuPercent?: number;
  maxMemoryMb?: number;
  baseline?: string;
  maxRegression?: number;
  merge?: string[];
  json?: boolean;
  report?: string;
}

/** Parses an invite link. No error message repeats the link, which is a secret. */
function invitedWorldOf(link: string): InvitedWorld {
  const { world, invite } = readLink(link);
  if (world && invite && /^https?:$/.test(URL.parse(link)?.protocol ?? '')) return { world, invite };
  throw new PlainError("--invite needs the whole link, in quotes: 'https://…/#world=…&invite=…'");
}

/** The server to test, or undefined if the load test is to start its own. */
export function serverOf({ url, adminToken, invite }: LoadTestFlags): Endpoint | undefined {
  if (invite === undefined) {
    if (url === undefined || adminToken !== undefined) return url === undefined ? undefined : { url, adminToken };
    throw new PlainError("--url needs the server's --admin-token, or an --invite to a world on it");
  }
  invite.forEach(invitedWorldOf);
  const pages = new Set(invite.map((link) => url ?? new URL(link).origin + new URL(link).pathname));
  if (pages.size > 1) throw new PlainError('each --invite must be to the same server');
  // Do not send a token from the environment to whichever server an invite names.
  return { url: [...pages][0] };
}

/** A flag that says how many bots play, or for how long, replaces the scenario's stages. */
export function planOf(flags: LoadTestFlags, scenario: Scenario): Plan {
  const { scenario: name, warmUp, seed, latency, jitter, stall, enemies, dug, keep } = flags;
  const replacesStages = (flags.players ?? flags.seconds ?? flags.arrivalRate ?? flags.ramp) !== undefined;
  const stages = flags.stages ?? (replacesStages ? undefined : scenario.stages);
  const invited = flags.invite?.map(invitedWorldOf);
  const room = invited && invited.length * (flags.perWorld ?? DEFAULT_PER_WORLD);
  const players = stages
    ? Math.max(...stages.map((stage) => stage.players))
    : (flags.players ?? room ?? (flags.ramp ? DEFAULT_RAMP_PLAYERS : DEFAULT_PLAYERS));
  const perWorld = flags.perWorld ?? (invited ? Math.ceil(players / invited.length) : DEFAULT_PER_WORLD);
  if (invited && players > invited.length * perWorld)
    throw new PlainError(`${players} players in worlds of ${perWorld} need ${Math.ceil(players / perWorld)} invites`);
  return {
    ...{ scenario: name, players, perWorld, warmUp, seed, latency, jitter, stall, enemies, dug, keep, stages, invited },
    seconds: stages ? lengthOf(stages) : (flags.seconds ?? DEFAULT_SECONDS),
    arrivalRate: stages ? undefined : (flags.arrivalRate ?? scenario.arrivalRate),
  };
}

/** A default limit gives way to the scenario's own, and is left out where the run can have no samples for it. */
export function flagLimitsOf(
  flags: LoadTestFlags,
  scenario: Pick<Scenario, 'limits'>,
  expects: { serverFigures: boolean; inputs: boolean },
): FlagLimits {
  const usesDefaults = flags.ramp || flags.limits || (flags.maxTickMs ?? flags.maxAckMs) !== undefined;
  const defaultOf = (name: keyof typeof DEFAULT_LIMITS, canHaveSamples: boolean): number | undefined =>
    usesDefaults && canHaveSamples && scenario.limits?.[FLAG_FIGURES[name]] === undefined
      ? DEFAULT_LIMITS[name]
      : undefined;
  const limits: FlagLimits = {
    tickMs: flags.maxTickMs ?? defaultOf('tickMs', expects.serverFigures),
    inputAckMs: flags.maxAckMs ?? defaultOf('inputAckMs', expects.inputs),
    joinMs: flags.maxJoinMs,
    freezeMs: flags.maxFreezeMs,
    downBytesPerPlayerSecond: flags.maxBytes,
    serverCpuPercent: flags.maxCpuPercent,
    memoryMb: flags.maxMemoryMb,
  };
  const figures = [
    ...Object.entries(FLAG_FIGURES).flatMap(([name, figure]) =>
      limits[name as keyof FlagLimits] === undefined ? [] : figure,
    ),
    ...limitsOfScenario(scenario).map(({ figure }) => figure),
  ];
  const unreadable = expects.serverFigures ? undefined : figures.map(figureNamed).find((figure) => figure?.isServers);
  if (unreadable) throw new PlainError(`a limit on ${unreadable.label} needs the server's --admin-token`);
  return limits;
}
