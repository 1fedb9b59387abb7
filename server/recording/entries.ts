import { z } from 'zod';
import { type Input, idleInput, SEEN_TICK_LIMIT, sanitizeInput } from '../../shared/protocol/input.ts';
import type { Command } from '../step/commands.ts';
import type { Turn } from '../step/turn.ts';
import { ByteReader, ByteWriter, damaged } from './bytes.ts';
import { parseCommand, parsed, upheavalSchema } from './entry-schemas.ts';

export type RoundTrips = [player: number, ms: number][];

/** What follows a save in a recording. */
export type Entry =
  | { type: 'turn'; turn: Turn }
  /** The `StateHash` of the World after the turns so far. */
  | { type: 'check'; hash: number; roundTrips: RoundTrips }
  /** The server gave the World up, because the last turn, or showing it, threw this. */
  | { type: 'fault'; message: string };

/** An input's first byte has the top bit, and a bit for each field that differs from that player's last input. */
const Op = { endOfTick: 0, command: 1, endUpheaval: 2, check: 3, fault: 4, input: 128 } as const;
const Changed = { move: 1, facing: 2, use: 4, target: 8, seen: 16 } as const;
const NO_SEEN_TICK = SEEN_TICK_LIMIT;
/** More than a full crew can send at once after a stall. */
const MAX_COMMANDS_IN_A_TICK = 16_384;
const MAX_FAULT_LENGTH = 500;

/** `seen` is how far `seenTick` is from the piece's own count of ticks, which stays the same while the lag does. */
type PackedInput = Omit<Input, 'seenTick'> & { seen: number };

const FIRST_INPUT: Readonly<PackedInput> = { ...idleInput(), seen: NO_SEEN_TICK };

/** By player. */
type LastInputs = Map<number, PackedInput>;

const fromTicks = (ticks: number, value: number): number => (ticks - value + SEEN_TICK_LIMIT) % SEEN_TICK_LIMIT;

/**
 * Blanks a chat's text, which changes nothing in the World. The command stays, since speaking counts as taking part.
 */
function withoutChat(command: Command): Command {
  const isChat = command.type === 'action' && command.action.type === 'chat';
  return isChat ? { ...command, action: { type: 'chat', text: '…' } } : command;
}

/** Packs the entries of one piece, which can be read without those before it. */
export class EntryWriter {
  ticks = 0;
  readonly out = new ByteWriter();
  private readonly lastInputs: LastInputs = new Map();

  turn(turn: Turn): void {
    const { out } = this;
    if ('upheaval' in turn) {
      out.byte(Op.endUpheaval);
      out.json(turn.upheaval);
      return;
    }
    for (const command of turn) {
      if (command.type === 'input') this.input(command.player, command.input);
      else {
        out.byte(Op.command);
        out.json(withoutChat(command));
      }
    }
    out.byte(Op.endOfTick);
    this.ticks++;
  }

  check(hash: number, roundTrips: RoundTrips): void {
    this.out.byte(Op.check);
    for (const value of [hash, roundTrips.length, ...roundTrips.flat()]) this.out.whole(value);
  }

  fault(message: string): void {
    this.out.byte(Op.fault);
    this.out.json(message.slice(0, MAX_FAULT_LENGTH));
  }

  private input(player: number, { move, facing, use, target, seenTick }: Input): void {
    const { out } = this;
    const last = this.lastInputs.get(player) ?? FIRST_INPUT;
    const seen = seenTick === undefined ? NO_SEEN_TICK : fromTicks(this.ticks, seenTick);
    const changed =
      (move === last.move ? 0 : Changed.move) |
      (facing === last.facing ? 0 : Changed.facing) |
      (use === last.use ? 0 : Changed.use) |
      (target === last.target ? 0 : Changed.target) |
      (seen === last.seen ? 0 : Changed.seen);
    out.byte(Op.input | changed);
    out.whole(player);
    if (changed === 0) return;
    if (changed & Changed.move) out.byte(move);
    if (changed & Changed.facing) out.byte(facing);
    if (changed & Changed.use) out.byte(use);
    if (changed & Changed.target) out.signed(target - last.target);
    if (changed & Changed.seen) out.signed(seen - last.seen);
    this.lastInputs.set(player, { move, facing, use, target, seen });
  }
}

function readInput(from: ByteReader, changed: number, lastInputs: LastInputs, ticks: number): Command {
  const player = from.whole();
  if (player > 0xffff) throw damaged('an input is not valid');
  const last = lastInputs.get(player) ?? { ...FIRST_INPUT };
  lastInputs.set(player, last);
  if (changed & Changed.move) last.move = from.byte();
  if (changed & Changed.facing) last.facing = from.byte();
  if (changed & Changed.use) last.use = from.byte() as Input['use'];
  if (changed & Changed.target) last.target += from.signed();
  if (changed & Changed.seen) last.seen += from.signed();
  const { move, facing, use, target, seen } = last;
  if (seen < 0 || seen > NO_SEEN_TICK) throw damaged('an input is not valid');
  const input = { move, facing, use, target, seenTick: seen === NO_SEEN_TICK ? undefined : fromTicks(ticks, seen) };
  sanitizeInput(input);
  return { type: 'input', player, input };
}

function readEntry(from: ByteReader, op: number): Entry {
  if (op === Op.endUpheaval)
    return {
      type: 'turn',
      turn: { type: 'endUpheaval', upheaval: parsed(upheavalSchema, from.json(), 'an upheaval') },
    };
  if (op === Op.fault)
    return { type: 'fault', message: parsed(z.string().max(MAX_FAULT_LENGTH), from.json(), 'a fault') };
  if (op !== Op.check) throw damaged('an entry is of no known kind');
  const [hash, roundTrips] = [from.whole(), [] as RoundTrips];
  for (let left = from.whole(); left > 0; left--) roundTrips.push([from.whole(), from.whole()]);
  return { type: 'check', hash, roundTrips };
}

/** Throws `UnreadableRecording`. */
export function* readEntries(bytes: Uint8Array): Generator<Entry> {
  const from = new ByteReader(bytes);
  const lastInputs: LastInputs = new Map();
  let commands: Command[] = [];
  for (let ticks = 0; !from.isAtEnd; ) {
    const op = from.byte();
    if (op >= Op.input) commands.push(readInput(from, op, lastInputs, ticks));
    else if (op === Op.command) commands.push(parseCommand(from.json()));
    else if (op !== Op.endOfTick) yield readEntry(from, op);
    else {
      yield { type: 'turn', turn: commands };
      commands = [];
      ticks++;
    }
    if (commands.length > MAX_COMMANDS_IN_A_TICK) throw damaged('a tick has too many commands');
  }
}
