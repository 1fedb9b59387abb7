import type { VNode } from 'preact';
import type { Charm } from '../../../shared/features/charms/content.ts';
import { describeCharm } from '../../../shared/features/charms/text.ts';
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
