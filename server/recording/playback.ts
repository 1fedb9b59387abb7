import type { Content } from '../../shared/content/schema.ts';
import { runToEnd } from '../../shared/sliced-job.ts';
import { checkContent } from '../content/check.ts';
import { messageOf } from '../plain-error.ts';
import type { WorldRecord } from '../records.ts';
import { loadWorld } from '../save/load.ts';
import { takeUnsaved } from '../save/save.ts';
import { playTurn, type Turn } from '../step/turn.ts';
import type { World } from '../world/world.ts';
import { damaged } from './bytes.ts';
import type { Entry, RoundTrips } from './entries.ts';
import { entriesIn, type PackedPiece, type Recording, saveIn } from './file.ts';
import { StateHash } from './state-hash.ts';

/** What one step of a playback did. */
export type Played =
  /** `world` is a new object from here on: the server restarted, rolled back or woke the world. */
  | { type: 'loaded' }
  | { type: 'turn'; turn: Turn }
  | { type: 'check'; matches: boolean; roundTrips: RoundTrips }
  /** `recorded` is what the server threw here, and `thrown` what the playback did. */
  | { type: 'fault'; recorded?: string; thrown?: Error };

/** A place between two pieces from which a playback can begin. */
export interface Keyframe {
  piece: number;
  position: number;
  content: Content;
  records: readonly WorldRecord[];
}

const checked = new WeakMap<Recording, Map<string, Content>>();

/** Plays a recording's turns on a World of its own. Whoever steps it clears that World's changes. */
export class Playback {
  world!: World;
  /** The ticks that lie before this point of the recording. */
  position = 0;
  private state!: StateHash;
  private nextPiece = 0;
  private entries: Entry[] = [];
  /** A turn has thrown, so the World is half changed until the next save. */
  private isBroken = false;

  /** This and `step` throw `UnreadableRecording` for a save that does not load. */
  constructor(
    private readonly recording: Recording,
    from?: Keyframe,
  ) {
    if (from === undefined) this.readSave(recording.pieces[this.nextPiece++], true);
    else {
      [this.nextPiece, this.position] = [from.piece, from.position];
      this.load(from.content, from.records);
    }
  }

  /** A keyframe for the present position, or undefined in the middle of a piece. */
  keyframe(): Keyframe | undefined {
    if (this.entries.length > 0 || this.isBroken) return undefined;
    const { nextPiece: piece, position, world } = this;
    this.state.update(runToEnd(takeUnsaved(world)));
    return { piece, position, content: world.catalog.content, records: this.state.records };
  }

  /** Plays the next step. Undefined at the end of the recording. */
  step(): Played | undefined {
    for (;;) {
      const entry = this.entries.pop();
      if (entry !== undefined && !this.isBroken) return this.play(entry);
      if (entry?.type === 'turn' && !('upheaval' in entry.turn)) this.position++;
      if (entry !== undefined) continue;
      const piece = this.recording.pieces[this.nextPiece];
      if (piece === undefined) return undefined;
      this.nextPiece++;
      if (!piece.isSave) this.entries = [...entriesIn(piece)].reverse();
      else if (this.readSave(piece, this.isBroken)) return { type: 'loaded' };
    }
  }

  private play(entry: Entry): Played {
    if (entry.type === 'turn' && !('upheaval' in entry.turn)) this.position++;
    try {
      if (entry.type === 'check')
        return { type: 'check', matches: this.hash() === entry.hash, roundTrips: entry.roundTrips };
      if (entry.type === 'fault') {
        // It may have been the save after the turn that threw.
        this.hash();
        return { type: 'fault', recorded: entry.message };
      }
      runToEnd(playTurn(this.world, entry.turn));
      return entry;
    } catch (error) {
      this.isBroken = true;
      const next = entry.type === 'fault' ? entry : this.entries.at(-1);
      const thrown = error instanceof Error ? error : new Error(messageOf(error));
      return { type: 'fault', recorded: next?.type === 'fault' ? next.message : undefined, thrown };
    }
  }

  private hash(): number {
    this.state.update(runToEnd(takeUnsaved(this.world)));
    return this.state.of(this.world);
  }

  /** False if the World is already as the save has it, and plays on. */
  private readSave(piece: PackedPiece, mustLoad: boolean): boolean {
    const { isLoad, content, records } = saveIn(piece);
    if (!mustLoad && !isLoad && new StateHash(records).of(this.world) === this.hash()) return false;
    this.load(this.contentOf(content), records);
    return true;
  }

  private load(content: Content, records: readonly WorldRecord[]): void {
    try {
      this.world = runToEnd(loadWorld(content, records));
    } catch (error) {
      throw damaged(`a save does not load: ${messageOf(error)}`);
    }
    this.state = new StateHash(records);
    this.isBroken = false;
  }

  /** Every save carries the content, which seldom changes and is slow to check. */
  private contentOf(draft: unknown): Content {
    const known = checked.get(this.recording) ?? new Map<string, Content>();
    const json = JSON.stringify(draft);
    const content = known.get(json) ?? checkContent(draft as Content).content;
    if (content === undefined) throw damaged('its content is not valid');
    checked.set(this.recording, known.set(json, content));
    return content;
  }
}
