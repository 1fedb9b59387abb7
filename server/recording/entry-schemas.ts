import { z } from 'zod';
import { voteCodec } from '../../shared/features/ritual/state.ts';
import { optionsSchema } from '../../shared/game/status.ts';
import { actionSchema } from '../../shared/protocol/actions.ts';
import { stagingSchema } from '../../shared/protocol/staging.ts';
import { playerId as player, playerName, uint32 } from '../../shared/state/codecs.ts';
import type { Command } from '../step/commands.ts';
import type { Upheaval } from '../world/terrain/upheaval.ts';
import { damaged } from './bytes.ts';

/* A recording comes from outside, so what it holds as JSON is checked as a client's message is. */

type JsonCommand = Exclude<Command, { type: 'input' }>;

const COMMANDS: { [Type in JsonCommand['type']]: z.ZodType<Omit<Extract<Command, { type: Type }>, 'type'>> } = {
  join: z.object({ player, name: playerName }),
  leave: z.object({ player }),
  presence: z.object({ player, isAway: z.boolean() }),
  retire: z.object({ player }),
  action: z.object({ player, action: actionSchema }),
  options: z.object({ options: optionsSchema.partial() }),
  newGeneration: z.object({}),
  stage: z.object({ staging: stagingSchema }),
};

const commandType = z.object({ type: z.enum(Object.keys(COMMANDS) as JsonCommand['type'][]) });

export const upheavalSchema: z.ZodType<Upheaval | null> = z
  .discriminatedUnion('kind', [
    z.object({ kind: z.literal('collapse'), seed: uint32 }),
    z.object({ kind: z.literal('ritual'), vote: voteCodec }),
  ])
  .nullable();

export function parsed<Value>(schema: z.ZodType<Value>, value: unknown, what: string): Value {
  const { data, error } = schema.safeParse(value);
  if (error !== undefined) throw damaged(`${what} is not valid`);
  return data;
}

export function parseCommand(value: unknown): Command {
  const { type } = parsed(commandType, value, 'a command');
  return { type, ...parsed<object>(COMMANDS[type], value, `a ${type} command`) } as Command;
}
