// What each of the operator's commands does. `operator-commands.ts` declares their flags.

import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { makeLink } from '../../shared/protocol/links.ts';
import {
  announcementSchema,
  hostLinkNameSchema,
  MAIN_HOST_LINK,
  operatorLink,
  publicUrlSchema,
  type ServerStatus,
} from '../../shared/protocol/operator.ts';
import { describeRefusal } from '../../shared/protocol/refusal-words.ts';
import { ago, counted } from '../../shared/wording.ts';
import { askRunningServer, awaitCleanStop } from '../admin/server/control.ts';
import { PlainError } from '../plain-error.ts';
import type { Store } from '../store/database.ts';
import { listHostLinks, mainHostKey, putHostLink, revokeHostLink } from '../store/host-links.ts';
import { addressesOf, choosePublicUrl, issueOperatorKey } from '../store/settings.ts';
import { openStore } from '../store/store.ts';
import { linksAt } from './links.ts';
import { table } from './options.ts';
import type { Report } from './world/world-job.ts';

export interface OperatorFlags {
  data: string;
  databaseUrl?: string;
  json?: boolean;
  in: number;
  worlds: number;
  clear?: boolean;
}

const SHOWN_REFUSALS = 5;

function parsed<Schema extends z.ZodType>(schema: Schema, text: string): z.output<Schema> {
  const { data, error } = schema.safeParse(text);
  if (error !== undefined) throw new PlainError(error.issues[0].message);
  return data;
}

async function withStore(flags: OperatorFlags, job: (store: Store) => Promise<Report>): Promise<Report> {
  const store = await openStore({ ...flags, role: 'writer', needs: 'worlds' });
  return job(store).finally(() => store.close());
}

async function showHostLink(store: Store, name: string): Promise<Report> {
  const found = (await listHostLinks(store)).find((each) => each.name === name);
  if (found === undefined) throw new PlainError(`there is no host link called "${name}"`);
  const { key, ...facts } = found;
  const { lines, ...links } = linksAt(await addressesOf(store), (url) => makeLink(url, { host: key }));
  const allowed = facts.maxWorlds === null ? 'worlds' : `up to ${counted(facts.maxWorlds, 'world')}`;
  return { value: { ...facts, ...links }, lines: [`Whoever opens this link can create ${allowed}:`, ...lines] };
}

function describe({
  version,
  build,
  nowMs,
  worlds,
  otherWorlds,
  refusals,
  publicUrl,
  stopsAtMs,
}: ServerStatus): string[] {
  const online = worlds.reduce((sum, { players }) => sum + players.length, 0);
  const rows = worlds.map((world) => [
    world.id,
    world.name,
    `${world.tickMs.toFixed(1)} ms`,
    world.isSaveFailing ? 'FAILING' : ago(world.savedAtMs, nowMs),
    ago(world.backedUpAtMs, nowMs),
    world.players.join(', ') +
      (world.companions.length > 0 ? `, with ${counted(world.companions.length, 'companion')}` : ''),
  ]);
  const refused = refusals
    .slice(0, SHOWN_REFUSALS)
    .map((last) => [last.reason, last.count, ago(last.atMs, nowMs), last.address ?? '', describeRefusal(last)]);
  const lines = worlds.flatMap(({ id, connections }) =>
    connections.map(({ name, pingMs, waitingInputs, droppedInputs, drops, isAway }) => [
      id,
      `${pingMs} ms`,
      waitingInputs,
      droppedInputs,
      drops,
      isAway ? `${name} (away)` : name,
    ]),
  );
  return [
    `${counted(online, 'player')} online. ${worlds.length} of ${counted(worlds.length + otherWorlds.length, 'world')} running.`,
    `Deepwick ${version}, build ${build}.`,
    ...(publicUrl === null ? [] : [`The public address is ${publicUrl}`]),
    ...(stopsAtMs === null ? [] : [`It stops in ${Math.max(0, Math.ceil((stopsAtMs - nowMs) / 1000))} s.`]),
    ...otherWorlds
      .filter((world) => world.isUnreachable)
      .map(({ id }) => `The process that has ${id} does not answer.`),
    ...otherWorlds
      .filter(({ fault }) => fault !== null)
      .map(
        ({ id, fault }) =>
          `${id} was stopped, because its ticks kept failing with ${JSON.stringify(fault)}. Roll it back.`,
      ),
    ...(rows.length === 0 ? [] : ['', ...table([['ID', 'NAME', 'TICK', 'SAVED', 'BACKED UP', 'PLAYERS'], ...rows])]),
    ...(lines.length === 0
      ? []
      : ['', ...table([['WORLD', 'ROUND TRIP', 'INPUTS WAITING', 'INPUTS LOST', 'DROPS', 'PLAYER'], ...lines])]),
    ...(refused.length === 0
      ? []
      : ['', ...table([['REFUSED', 'TIMES', 'LAST', 'FROM', 'WHAT HAPPENED'], ...refused])]),
  ];
}

export const JOBS = {
  async status(flags) {
    const status = await askRunningServer(flags, { type: 'status' });
    return { value: status, lines: describe(status) };
  },

  async announce(flags, words: string[]) {
    const told = await askRunningServer(flags, { type: 'announce', text: parsed(announcementSchema, words.join(' ')) });
    return { value: told, lines: `Told ${counted(told.players, 'player')} in ${counted(told.worlds, 'world')}.` };
  },

  /** Returns only once the server has stopped, so that a script can go on to upgrade or copy. */
  async stop(flags) {
    const stop = await askRunningServer(flags, { type: 'stop', seconds: flags.in });
    if (!flags.json) console.log(`The server stops in ${flags.in} s.`);
    await sleep(flags.in * 1000);
    await awaitCleanStop(flags, stop);
    return { value: { stopped: true }, lines: 'It has stopped.' };
  },

  'operator-link': (flags) =>
    withStore(flags, async (store) => {
      const key = await issueOperatorKey(store);
      const { lines, ...links } = linksAt(await addressesOf(store), (url) => operatorLink(url, key));
      const warning = 'Whoever has this link can see and manage every world. Any earlier one has stopped working.';
      return { value: links, lines: [warning, ...lines] };
    }),

  'host-link show': (flags, name: string = MAIN_HOST_LINK) =>
    withStore(flags, (store) => showHostLink(store, name.trim())),

  'host-link list': (flags) =>
    withStore(flags, async (store) => {
      const links = (await listHostLinks(store)).map(({ key: _, ...facts }) => facts);
      const rows = links.map(({ name, worlds, maxWorlds }) => [name, worlds, maxWorlds ?? 'none']);
      return { value: links, lines: table([['NAME', 'WORLDS', 'CAP'], ...rows]) };
    }),

  'host-link add': (flags, text: string) =>
    withStore(flags, async (store) => {
      const name = parsed(hostLinkNameSchema, text);
      await putHostLink(store, name, flags.worlds);
      return showHostLink(store, name);
    }),

  'host-link revoke': (flags, text: string) =>
    withStore(flags, async (store) => {
      const name = parsed(hostLinkNameSchema, text);
      await revokeHostLink(store, name);
      const next = name === MAIN_HOST_LINK ? '"deepwick host-link" prints the new one.' : 'Its worlds stay.';
      return { value: { revoked: name }, lines: `That link no longer works. ${next}` };
    }),

  'public-url': (flags, url?: string) =>
    withStore(flags, async (store) => {
      if (url !== undefined || flags.clear)
        await choosePublicUrl(store, url === undefined ? null : parsed(publicUrlSchema, url));
      const { publicUrl = null } = await addressesOf(store);
      if (publicUrl === null) return { value: { publicUrl }, lines: 'There is no public address.' };
      const hostLink = makeLink(publicUrl, { host: await mainHostKey(store) });
      return {
        value: { publicUrl, hostLink },
        lines: [`Links start with ${publicUrl}`, 'To create a world, open the host link:', hostLink],
      };
    }),
} satisfies Record<string, (flags: OperatorFlags, argument: never) => Promise<Report>>;
