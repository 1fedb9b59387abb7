import type { Room } from '@colyseus/core';
import type { Encoder } from '@colyseus/schema';
import { clearChanges } from '../../world/changes.ts';
import type { World } from '../../world/world.ts';
import type { Autosave } from '../autosave.ts';
import type { Connections } from '../clients/connections.ts';
import type { Projection } from './projection.ts';

/** Sends a World's changes to its clients: the patch, and then the messages that go with it. */
export class Publisher {
  constructor(
    private readonly room: Room,
    private readonly world: World,
    private readonly projection: Projection,
    private readonly connections: Connections,
    private readonly autosave: Autosave,
  ) {}

  /** The tick by itself is worth a patch only as a heartbeat. */
  publish(isHeartbeat: boolean): void {
    const { projection, connections, autosave } = this;
    projection.state.status.saveFailing = autosave.saver.isInTrouble;
    connections.updateViewers();
    const hasChanges = projection.sync() || this.serializer.encoder.hasChanges;
    if (hasChanges) autosave.markChanged();
    // News always follows its tick, so that a client's last tick says what it has missed.
    if (hasChanges || isHeartbeat || connections.hasNews) {
      projection.stampTick();
      connections.queuePatches(this.serializer.encoder);
      this.serializer.needFullEncode = true;
    }
    connections.sendMessages();
    clearChanges(this.world);
  }

  /** Clients send no inputs while the World is paused for an upheaval. */
  publishUpheaval(isUnderWay: boolean): void {
    this.projection.state.status.shaking = isUnderWay;
    this.publish(true);
  }

  /** Private to Colyseus, which makes it from the state and sends joiners the full state with it. */
  private get serializer(): { encoder: Encoder; needFullEncode: boolean } {
    return Reflect.get(this.room, '_serializer');
  }
}
