import { callApi } from '../../../shared/protocol/api-client.ts';
import type { Staging } from '../../../shared/protocol/staging.ts';
import { messageOf } from '../../plain-error.ts';
import { addTo } from '../figures/histogram.ts';
import { pause } from '../pause.ts';
import { SCENARIO_ERROR } from '../scenarios/scenario.ts';
import { type BotWorld, LoadBot } from './load-bot.ts';
import { SceneStager } from './scene.ts';
import { visitsOf } from './schedule.ts';

const RESTAGE_EVERY_MS = 60_000;

/** The bots of one world. Their arrivals keep the schedule however slow the server is. */
export class LoadCrew {
  private readonly bots: LoadBot[];
  /** Only a world that was made for the test can be staged. */
  private readonly scene?: SceneStager;
  private readonly jobs: Promise<unknown>[] = [];

  constructor(readonly world: BotWorld) {
    const { plan, home, scenario } = world;
    this.bots = Array.from({ length: home.players }, (_, at) => new LoadBot(world, home.index * plan.perWorld + at));
    if (plan.invited === undefined) this.scene = new SceneStager(scenario, (stagings) => this.stage(stagings));
  }

  async prepare(): Promise<void> {
    const { dug } = this.world.plan;
    if (dug > 0) await this.stage([{ type: 'tunnels', tiles: dug }]).catch(this.fail);
  }

  /** Resolves once all have joined and the scene is set or, with stages, at once. */
  async start(startMs: number): Promise<void> {
    if (this.world.plan.stages === undefined) await this.run(this.gather(startMs));
    else for (const bot of this.bots) void this.run(this.followStages(bot, startMs));
    setInterval(() => this.setScene('restage'), RESTAGE_EVERY_MS);
  }

  /** Resolves once all have left. */
  async finish(): Promise<void> {
    // A job that ends may have started others, and this loop waits for those too.
    for (const job of this.jobs) await job;
    for (const bot of this.bots) bot.end();
  }

  /** Joins the bots. If there is a scene to set, the first to arrive wait for the last. */
  private async gather(startMs: number): Promise<void> {
    const { plan, scenario } = this.world;
    const waitsForScene = this.scene !== undefined && scenario.stage !== undefined;
    const play = (bot: LoadBot): void => void this.run(bot.play(Infinity));
    const arrive = async (bot: LoadBot): Promise<void> => {
      const [{ fromMs }] = visitsOf(plan, bot.number);
      if (!(await this.until(startMs + fromMs))) return;
      await bot.arrive();
      if (!waitsForScene) play(bot);
    };
    await Promise.all(this.bots.map((bot) => arrive(bot).catch(this.fail)));
    if (!waitsForScene) return;
    await this.setScene('stage');
    this.bots.filter((bot) => bot.isPresent).forEach(play);
  }

  /** A world may never be full at all, so the scene is set for each bot as it comes. */
  private async followStages(bot: LoadBot, startMs: number): Promise<void> {
    for (const { fromMs, untilMs } of visitsOf(this.world.plan, bot.number)) {
      if (!(await this.until(startMs + fromMs))) return;
      await bot.arrive();
      await this.setScene('stage');
      await bot.play(startMs + untilMs);
    }
  }

  private async setScene(part: 'stage' | 'restage'): Promise<void> {
    const { home, plan } = this.world;
    const present = this.bots.filter((bot) => bot.isPresent);
    if (present.length === 0) return;
    const players = present.map(({ view }) => view.me.id).sort((a, b) => a - b);
    await this.scene?.[part]({ index: home.index, players, view: present[0].view, enemies: plan.enemies }).catch(
      (error) => {
        // A server that is out of reach is no fault of the scenario's.
        if (error?.isPassing) return this.fail(`the scene could not be set: ${messageOf(error)}`);
        this.world.tally.failedStagings++;
        this.fail(`${SCENARIO_ERROR} ${part} failed: ${messageOf(error)}`);
      },
    );
  }

  private stage(stagings: Staging[]): Promise<unknown> {
    return callApi(this.world.server, 'admin/stage', { world: this.world.home.world, stagings });
  }

  private until(dueMs: number): Promise<boolean> {
    return pause(dueMs - performance.now(), this.world.stopping);
  }

  private run(job: Promise<void>): Promise<void> {
    const caught = job.catch(this.fail);
    this.jobs.push(caught);
    return caught;
  }

  private readonly fail = (error: unknown): void => addTo(this.world.tally.errors, messageOf(error));
}
