import { createHash } from 'node:crypto';
import type { Content } from '../../../shared/content/schema.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { JoinReply } from '../../../shared/protocol/api.ts';
import { Refused } from '../../../shared/protocol/refusals.ts';
import { Close } from '../../../shared/protocol/socket/messages.ts';
import type { PlaybackChange, PlaybackState, Timeline } from '../../../shared/protocol/socket/replay.ts';
import { UnreadableRecording } from '../../recording/bytes.ts';
import type { Recording } from '../../recording/file.ts';
import { type Keyframe, Playback } from '../../recording/playback.ts';
import { scanRecording } from '../../recording/timeline.ts';
import type { Tickable } from '../../runner/ticker.ts';
import { clearChanges } from '../../world/changes.ts';
import type { RoomHost } from '../host.ts';
import { createRoom, type WorldRoom } from '../world-room.ts';
import { ShownWorld } from './shown-world.ts';

/**
 * Plays a recording to a page. A jump, a reload in the recording or another player to follow each get a new room, to
 * which the page comes back by itself, as it does after a rollback.
 */
export class Showing implements Tickable {
  readonly timeline: Timeline;
  private readonly keyframes: Keyframe[];
  private playback: Playback;
  private speed: PlaybackState['speed'] = 1;
  private isPaused = false;
  /** The player whom the viewer chose to follow. While they are not in the World, someone else is followed. */
  private chosenPlayer?: number;
  private scene?: { room: WorldRoom; shown: ShownWorld };
  private opening?: Promise<ShownWorld>;
  private dueTicks = 0;
  private ticks = 0;

  constructor(
    private readonly host: Omit<RoomHost, 'contentHash'>,
    private readonly recording: Recording,
  ) {
    ({ timeline: this.timeline, keyframes: this.keyframes } = scanRecording(recording));
    if (this.timeline.end === 0) throw new UnreadableRecording('has nobody in it to watch');
    this.playback = new Playback(recording);
    this.playUpTo(1);
    host.ticker.add(this);
  }

  get content(): Content {
    return this.playback.world.catalog.content;
  }

  get contentHash(): string {
    return createHash('sha256').update(JSON.stringify(this.content)).digest('hex');
  }

  change({ speed = this.speed, isPaused = this.isPaused, position, player }: PlaybackChange): PlaybackState {
    this.speed = speed;
    this.isPaused = isPaused;
    this.chosenPlayer = player ?? this.chosenPlayer;
    if (position !== undefined) this.jumpTo(Math.max(1, Math.min(position, this.timeline.end)));
    this.closeSceneIfStale();
    return { speed, isPaused: !this.isPlaying, position: this.playback.position, player: this.followed };
  }

  async admit(): Promise<JoinReply> {
    this.opening ??= this.openScene();
    const shown = await this.opening;
    const { player, world } = shown;
    const name = world.players.get(player)?.name ?? '';
    const ticket = { player, name, isExempt: true, isOwner: true, keyHash: '', joinedAtMs: 0 };
    const { seating } = await shown.handleRequest({ type: 'admit', ticket });
    if (seating === undefined) throw new Refused('unavailable');
    const about = { id: 'replay', name: 'A recording' };
    return { ...seating, world: about, player, playerName: name, role: 'guest', invite: '', cookieKey: '' };
  }

  tick(): void {
    if (this.isPlaying && this.scene?.shown.hasViewer) this.dueTicks += this.speed;
    const steps = Math.floor(this.dueTicks);
    this.dueTicks -= steps;
    if (steps > 0) this.playUpTo(Math.min(this.timeline.end, this.playback.position + steps));
    this.closeSceneIfStale();
    this.scene?.shown.show(this.isPlaying, steps > 0 || ++this.ticks % TICKS_PER_SECOND === 0);
  }

  private get isPlaying(): boolean {
    return !this.isPaused && this.playback.position < this.timeline.end;
  }

  private get followed(): number {
    const { crew } = this.playback.world;
    return [this.chosenPlayer, this.scene?.shown.player, ...crew.keys()].find((id) => crew.has(id ?? -1)) ?? 0;
  }

  /** Plays up to a position, and further while there is nobody to follow. */
  private playUpTo(position: number): void {
    const { playback } = this;
    while (playback.position < position || playback.world.crew.size === 0) if (playback.step() === undefined) return;
  }

  private jumpTo(position: number): void {
    this.playback = new Playback(
      this.recording,
      this.keyframes.findLast((keyframe) => keyframe.position < position),
    );
    this.playUpTo(position);
    clearChanges(this.playback.world);
  }

  private async openScene(): Promise<ShownWorld> {
    const room = await createRoom(crypto.randomUUID());
    const host = { ...this.host, contentHash: this.contentHash };
    const shown = room.open(
      'socket',
      (transport) => new ShownWorld(host, this.playback.world, this.followed, transport),
    );
    this.scene = { room, shown };
    return shown;
  }

  private closeSceneIfStale(): void {
    const { scene } = this;
    if (scene === undefined || (scene.shown.world === this.playback.world && scene.shown.player === this.followed))
      return;
    this.scene = undefined;
    this.opening = undefined;
    scene.shown.connections.closeAll(Close.worldRestarting);
    void scene.room.disconnect(Close.worldRestarting);
  }
}
