import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { curseOf } from '../../../shared/features/curses/curses.ts';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { starsInWords, starsOf } from '../../../shared/features/lanterns/stars.ts';
import type { CrewRecord } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import type { Context } from '../../engine/context.ts';
import { Icon } from '../../engine/ui/widgets.tsx';
import { NextWorld } from '../curses/next-world.tsx';
import { WickReplay } from '../map/wick-replay.tsx';
import { RunLink } from '../welcome/shared-run.tsx';
import { LANTERN_ICON } from './marks.ts';
import { praiseOf } from './praise.ts';

function Stars({ view }: { view: GameView }): VNode | null {
  const stands = starsOf(view);
  if (stands.length === 0) return null;
  return (
    <p class="stars">
      <b>
        {stands.reduce((sum, { stars }) => sum + stars, 0)} of {3 * stands.length} stars
      </b>{' '}
      {stands.map(({ hub, stars }) => (
        <span key={hub} title={cavernName(view.terrain, hub)}>
          {starsInWords(stars)}
        </span>
      ))}
    </p>
  );
}

export function VictoryPanel({ context }: { context: Context }): VNode {
  const [record, setRecord] = useState<CrewRecord>();
  useEffect(() => void context.session.fetchRecord().then(setRecord), [context.view]);
  if (record === undefined) return <p class="waiting">Fetching the crew's record…</p>;
  const curse = curseOf(context.view);
  const minutes = Math.ceil(record.ticks / TICKS_PER_SECOND / 60);
  return (
    <>
      <Icon shape={LANTERN_ICON} colour="#ff5f8f" />
      <p>
        The deepest lantern burns. It took {minutes >= 60 && `${Math.floor(minutes / 60)} h `}
        {minutes % 60} min, {record.tilesDug} tiles and {record.lanternsLit}{' '}
        {record.lanternsLit === 1 ? 'lantern' : 'lanterns'}, on {context.view.status.options.difficulty}
        {curse && `, under ${curse.name}`}.
      </p>
      <Stars view={context.view} />
      <WickReplay context={context} />
      <ul class="praise">
        {record.players.map((player) => {
          const { title, deeds } = praiseOf(record, player);
          return (
            <li key={player}>
              <bdi class="name">{player.name}</bdi> <b>{title}</b> <small>{deeds.join(', ')}</small>
            </li>
          );
        })}
      </ul>
      <RunLink context={context} />
      <NextWorld context={context} />
      <button type="button" class="primary" onClick={() => context.open(undefined)}>
        Dig on
      </button>
    </>
  );
}
