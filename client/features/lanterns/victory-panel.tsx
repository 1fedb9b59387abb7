import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { curseOf } from '../../../shared/features/curses/curses.ts';
import type { CrewRecord } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { Context } from '../../engine/context.ts';
import { Icon } from '../../engine/ui/widgets.tsx';
import { NextWorld } from '../curses/next-world.tsx';
import { WickReplay } from '../map/wick-replay.tsx';
import { LANTERN_ICON } from './marks.ts';

const COLUMNS = [
  ['tilesDug', 'Dug'],
  ['cuts', 'Cuts'],
  ['kills', 'Slain'],
  ['revives', 'Revived'],
  ['falls', 'Falls'],
] as const;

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
        {record.lanternsLit === 1 ? 'lantern' : 'lanterns'}
        {curse && `, under ${curse.name}`}.
      </p>
      <WickReplay context={context} />
      <table>
        <thead>
          <tr>
            <th>Digger</th>
            {COLUMNS.map(([key, title]) => (
              <th key={key}>{title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {record.players.map((player) => (
            <tr key={player}>
              <th>{player.name}</th>
              {COLUMNS.map(([key]) => (
                <td key={key}>{player[key]}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <NextWorld context={context} />
      <button type="button" class="primary" onClick={() => context.open(undefined)}>
        Dig on
      </button>
    </>
  );
}
