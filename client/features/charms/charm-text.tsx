import type { VNode } from 'preact';
import type { Charm } from '../../../shared/features/charms/content.ts';
import { countOfFamily, powersOf } from '../../../shared/features/charms/sets.ts';
import { describeCharm } from '../../../shared/features/charms/text.ts';
import type { CharmSet } from '../../../shared/features/welcome/charm-sets.ts';
import type { GameView } from '../../../shared/game/view.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import { Icon } from '../../engine/ui/widgets.tsx';
import { charmLook } from './looks.ts';

export function CharmIcon({ charm }: { charm: Charm }): VNode {
  return <Icon shape={charmLook(charm).icon} colour={FAMILY_LOOKS[charm.family].colour} />;
}

export function CharmText({ charm, note, isStrong }: { charm: Charm; note?: string; isStrong?: boolean }): VNode {
  const { name, colour, shape } = FAMILY_LOOKS[charm.family];
  return (
    <div class="charm-text">
      <b>{charm.name}</b>{' '}
      <span class="family" style={{ color: colour }}>
        <Icon shape={shape} /> {name}
        {note && `, ${note}`}
      </span>
      <p>{describeCharm(charm, isStrong)}</p>
    </div>
  );
}

/** Says how near a charm on offer would bring the player to its family's set power. */
export function setNote({ catalog, me }: GameView, { family }: Charm): string | undefined {
  const { setSize, powers } = catalog.balance.charms;
  const count = countOfFamily(catalog, me.charms, family) + 1;
  return count > 1 && count <= setSize ? `${count} of ${setSize} for ${powers[family].name}` : undefined;
}

/** Names the charms that would be worn, and the power that they make together. */
export function CharmSetText({ view, set }: { view: GameView; set: CharmSet }): VNode {
  const shown = set.charms.slice(0, view.catalog.balance.charms.worn);
  const spare = set.charms.length - shown.length;
  const [power] = powersOf(
    view.catalog,
    shown.map(({ id }) => id),
  );
  return (
    <div class="charm-text">
      <b>{FAMILY_LOOKS[set.family].name} set</b>
      <p>
        {shown.map(({ name }) => name).join(', ')}
        {spare > 0 && ` and ${spare} spare`}. {describeCharm(power ?? shown[0])}
      </p>
    </div>
  );
}
