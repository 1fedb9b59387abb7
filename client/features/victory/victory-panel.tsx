import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { curseOf } from '../../../shared/features/curses/curses.ts';
import { cavernName } from '../../../shared/features/lanterns/names.ts';
import { starsInWords, starsOf } from '../../../shared/features/lanterns/stars.ts';
import type { CrewRecord } from '../../../shared/game/player.ts';
import { TICKS_PER_SECOND } from '../../../shared/game/time.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { counted } from '../../../shared/wording.ts';
import type { Context } from '../../engine/context.ts';
import { CopyPicture } from '../../engine/ui/copy-picture.tsx';
import { NextWorld } from '../curses/next-world.tsx';
import { paintPostcard } from '../map/postcard.ts';
import { WickReplay } from '../map/wick-replay.tsx';
import { useWorldMap } from '../map/world-map.ts';
import { RunLink } from '../welcome/shared-run.tsx';
import { praiseOf } from './praise.ts';

function timeOf({ ticks }: CrewRecord): string {
  const minutes = Math.ceil(ticks / TICKS_PER_SECOND / 60);
  return minutes < 60 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** The time, and the stars if the crew has fought a stand. */
function headlinesOf(view: GameView, record: CrewRecord): string[] {
  const stands = starsOf(view);
  const stars = stands.reduce((sum, { stars }) => sum + stars, 0);
  return [timeOf(record), ...(stands.length > 0 ? [`${stars} of ${3 * stands.length} stars`] : [])];
}

function termsOf(view: GameView, { companions }: CrewRecord): string {
  const curse = curseOf(view);
  const help = companions.length > 0 ? `, helped by ${counted(companions.length, 'companion')}` : '';
  return `On ${view.status.options.difficulty}${curse ? `, under ${curse.name}` : ''}${help}`;
}

/** The panel that ends a win. Only its list of the crew scrolls, so its buttons are always in sight. */
export function VictoryPanel({ context }: { context: Context }): VNode {
  const { view } = context;
  const [record, setRecord] = useState<CrewRecord>();
  const map = useWorldMap(context);
  useEffect(() => void context.session.fetchRecord().then(setRecord), [view]);
  if (record === undefined) return <p class="waiting">Fetching the crew's record…</p>;
  const headlines = headlinesOf(view, record);
  const lines = [
    termsOf(view, record),
    '',
    ...record.players.map((player) => `${player.name}: ${praiseOf(record, player).title}`),
  ];
  return (
    <div class="last-card">
      <WickReplay context={context} map={map} />
      <div class="summary">
        <h2>{headlines.join(' · ')}</h2>
        <p class="stars">
          {starsOf(view).map(({ hub, stars }) => (
            <span key={hub} title={cavernName(view.terrain, hub)}>
              {starsInWords(stars)}
            </span>
          ))}
        </p>
        <small>
          {termsOf(view, record)}: {counted(record.lanternsLit, 'lantern')} lit, {counted(record.tilesDug, 'tile')} dug.
        </small>
      </div>
      <ul class="praise">
        {record.players.map((player, index) => {
          const { title, deeds } = praiseOf(record, player);
          return (
            <li key={index}>
              <bdi class="name">{player.name}</bdi> <b>{title}</b> <small>{deeds.join(', ')}</small>
            </li>
          );
        })}
      </ul>
      <div class="ways-on">
        <RunLink context={context} />
        <NextWorld context={context} />
        <div class="pair">
          {map && <CopyPicture paint={() => paintPostcard(view, map, headlines, lines)} fileName="deepwick.png" />}
          <button type="button" class="primary" onClick={() => context.open(undefined)}>
            Dig on
          </button>
        </div>
      </div>
    </div>
  );
}
