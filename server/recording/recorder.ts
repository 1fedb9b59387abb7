import type { Clock } from '../../shared/clock.ts';
import { ticksIn } from '../../shared/game/time.ts';
import { inSlices } from '../in-slices.ts';
import type { RecordChange, WorldRecord } from '../records.ts';
import type { TurnRecorder } from '../runner/ports.ts';
import type { Turn } from '../step/turn.ts';
import type { RecordingPiece } from '../store/recordings.ts';
import type { World } from '../world/world.ts';
import { EntryWriter, type RoundTrips } from './entries.ts';
import { packSave } from './saves.ts';
import { StateHash } from './state-hash.ts';

const CHECK_TICKS = ticksIn(1.5);
/** The length of a piece, and so what a killed process loses. Shorter pieces compress worse, and each costs a write. */
const PIECE_MS = 20_000;
const MAX_PIECE_BYTES = 2 ** 20;
const MIN_PART_TICKS = ticksIn(30 * 60);
/** A large World's saves are further apart, so that they come to 200 KB an hour at most. */
const TICKS_PER_SAVE_BYTE = ticksIn(3600) / 200_000;
/** After a piece was lost, a new part begins this much later. */
const RETRY_TICKS = ticksIn(60);
const MAX_WAITING_PIECES = 8;

/** Where a World's recording goes. */
export interface RecordingSink {
  /** Resolves with the bytes that the piece took. If it rejects, it is given no more of that part. */
  append(piece: RecordingPiece): Promise<number>;
}

/**
 * Records one loaded World as parts: each is a save, and then pieces that hold the turns after it. The World never waits
 * for it: what cannot be written is dropped.
 */
export class WorldRecorder implements TurnRecorder {
  roundTrips = (): RoundTrips => [];
  private readonly state: StateHash;
  private entries = new EntryWriter();
  private part = { isLost: false };
  private nextPartAtTick = 0;
  private checkedTick: number;
  /** No turn has been played since the last copy, and no check says so yet. */
  private canCheck = false;
  private period: number;
  private waitingPieces = 0;
  private writing: Promise<void> = Promise.resolve();

  /** `records` are those that `world` was just loaded from. */
  constructor(
    private readonly world: World,
    records: readonly WorldRecord[],
    private readonly sink: RecordingSink,
    private readonly clock: Clock,
  ) {
    this.state = new StateHash(records);
    this.checkedTick = world.tick;
    this.period = this.periodNow;
    this.beginPart(true);
  }

  onTurn(turn: Turn): void {
    this.canCheck = false;
    this.entries.turn(turn);
  }

  onCopied(changes: readonly RecordChange[]): void {
    const { world, entries } = this;
    this.state.update(changes);
    this.canCheck = true;
    if (world.tick - this.checkedTick >= CHECK_TICKS) this.check();
    const isPartOver = world.tick >= this.nextPartAtTick;
    if (isPartOver || this.period !== this.periodNow || entries.out.length > MAX_PIECE_BYTES) void this.flush();
    if (isPartOver) this.beginPart(false);
  }

  onFault({ message }: Error): void {
    this.canCheck = false;
    this.entries.fault(message);
    this.endPiece(true);
  }

  /** Resolves once all that was recorded is written or dropped. */
  flush(): Promise<void> {
    this.check();
    this.endPiece(false);
    return this.writing;
  }

  /** The present period, by the process's clock, so that all its worlds write together and share one commit. */
  private get periodNow(): number {
    return Math.floor(this.clock.now() / PIECE_MS);
  }

  private check(): void {
    if (this.canCheck) this.entries.check(this.state.of(this.world), this.roundTrips());
    this.canCheck = false;
    this.checkedTick = this.world.tick;
  }

  private beginPart(isLoad: boolean): void {
    const { tick, catalog } = this.world;
    const save = { isLoad, content: catalog.content, records: this.state.records };
    this.part = { isLost: false };
    this.nextPartAtTick = tick + MIN_PART_TICKS;
    this.write(async () => {
      const data = await inSlices(packSave(save), this.clock);
      const bytes = await this.sink.append({ isSave: true, ticks: 0, hasFault: false, data });
      this.nextPartAtTick = Math.max(this.nextPartAtTick, tick + bytes * TICKS_PER_SAVE_BYTE);
    });
  }

  private endPiece(hasFault: boolean): void {
    const { ticks, out } = this.entries;
    this.period = this.periodNow;
    if (out.length === 0) return;
    this.entries = new EntryWriter();
    this.write(() => this.sink.append({ isSave: false, ticks, hasFault, data: out.written }));
  }

  private write(job: () => Promise<unknown>): void {
    const { part } = this;
    const lose = (): void => {
      if (!part.isLost && part === this.part) this.nextPartAtTick = this.world.tick + RETRY_TICKS;
      part.isLost = true;
    };
    if (this.waitingPieces === MAX_WAITING_PIECES) lose();
    if (part.isLost) return;
    this.waitingPieces++;
    this.writing = this.writing.then(async () => {
      if (!part.isLost) await job().catch(lose);
      this.waitingPieces--;
    });
  }
}
