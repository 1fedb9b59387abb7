import { MAX_STAGINGS } from '../../../shared/protocol/limits.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import type { Crew, Scenario } from '../scenarios/scenario.ts';

/** Half the API's limit on stagings, so as to stay under its limit on a request's size. */
const STAGINGS_PER_REQUEST = MAX_STAGINGS / 2;

/** Sets a scenario's scene in one world. */
export class SceneStager {
  private readonly stagedPlayers = new Set<number>();
  private readonly sent = new Set<string>();
  private lastJob: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly scenario: Scenario,
    private readonly send: (stagings: Staging[]) => Promise<unknown>,
  ) {}

  /**
   * Stages the crew. Called again for a crew that has grown, it sends only what is new, and leaves the earlier players
   * alone.
   */
  stage(crew: Crew): Promise<void> {
    return this.inTurn(async () => {
      const fresh = (await this.ask('stage', crew)).filter((staging) => this.isFresh(staging));
      for (const staging of fresh) this.sent.add(JSON.stringify(staging));
      for (const player of crew.players) this.stagedPlayers.add(player);
      await this.sendAll(fresh);
    });
  }

  restage(crew: Crew): Promise<void> {
    return this.inTurn(async () => this.sendAll(await this.ask('restage', crew)));
  }

  private isFresh(staging: Staging): boolean {
    // A horde ends when an empty world is unloaded, and sending it twice changes nothing.
    if (staging?.type === 'horde') return true;
    const { player = -1 } = { ...staging } as { player?: number };
    return !this.stagedPlayers.has(player) && !this.sent.has(JSON.stringify(staging));
  }

  private inTurn(job: () => Promise<void>): Promise<void> {
    const done = this.lastJob.then(job);
    this.lastJob = done.catch(() => {});
    return done;
  }

  private async ask(part: 'stage' | 'restage', crew: Crew): Promise<Staging[]> {
    const stagings = (await this.scenario[part]?.(crew)) ?? [];
    if (!Array.isArray(stagings)) throw new Error('it must return an array');
    return stagings;
  }

  private async sendAll(stagings: Staging[]): Promise<void> {
    for (let at = 0; at < stagings.length; at += STAGINGS_PER_REQUEST)
      await this.send(stagings.slice(at, at + STAGINGS_PER_REQUEST));
  }
}
