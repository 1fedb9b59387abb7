import type { VNode } from 'preact';
import { type Charm, FAMILIES } from '../../../shared/features/charms/content.ts';
import { draftOnOffer, strengtheningCost } from '../../../shared/features/charms/draft.ts';
import { countOfFamily } from '../../../shared/features/charms/sets.ts';
import { describeCharm } from '../../../shared/features/charms/text.ts';
import { havenAt } from '../../../shared/features/travel/havens.ts';
import { pursesOf, shortfall } from '../../../shared/game/costs.ts';
import { FAMILY_LOOKS } from '../../engine/art/families.ts';
import { play } from '../../engine/audio/synth.ts';
import type { Context } from '../../engine/context.ts';
import { CostList } from '../../engine/hud/items.tsx';
import { Icon } from '../../engine/ui/widgets.tsx';
import { CharmIcon, CharmText, setNote } from './charm-text.tsx';
import { CHARM_SOUNDS } from './sounds.ts';

function Offer({ context }: { context: Context }): VNode | null {
  const { view } = context;
  const draft = draftOnOffer(view, view.me);
  if (draft === undefined) return null;
  return (
    <section>
      <h3>A stand that was won offers one of these</h3>
      {draft.charms.map((charm) => (
        <div class="row charm" key={charm.id}>
          <CharmIcon charm={charm} />
          <CharmText charm={charm} note={setNote(view, charm)} />
          <button
            type="button"
            class="primary"
            aria-label={`Take ${charm.name}`}
            onClick={() => context.act({ type: 'draft', charm: charm.id })}
          >
            Take
          </button>
        </div>
      ))}
    </section>
  );
}

/** Each charm keeps its place in the list, worn or not, so that nothing moves under the pointer. */
function OwnedCharm({ context, charm }: { context: Context; charm: Charm }): VNode {
  const { view } = context;
  const { me, catalog } = view;
  const { id, name } = charm;
  const [isWorn, isStrong] = [me.worn.includes(id), me.strengthened.includes(id)];
  const isAtHaven = havenAt(view, me) !== undefined;
  const purses = pursesOf(view, me);
  const swap = (): void => {
    context.act({ type: 'swapCharm', on: isWorn ? '' : id, off: isWorn ? id : '' });
    play(CHARM_SOUNDS.swapped);
  };
  return (
    <div class={isWorn ? 'row charm worn' : 'row charm'}>
      <CharmIcon charm={charm} />
      <CharmText
        charm={charm}
        isStrong={isStrong}
        note={[isWorn && 'worn', isStrong && 'twice as strong'].filter(Boolean).join(', ')}
      />
      <button type="button" disabled={!isAtHaven} aria-label={`${isWorn ? 'Take off' : 'Wear'} ${name}`} onClick={swap}>
        {isWorn ? 'Take off' : 'Wear'}
      </button>
      <button
        type="button"
        disabled={isStrong || !isAtHaven || shortfall(strengtheningCost(catalog, purses), purses) !== undefined}
        aria-label={`Strengthen ${name}`}
        onClick={() => context.act({ type: 'strengthen', charm: id })}
      >
        Strengthen
      </button>
    </div>
  );
}

function Powers({ context }: { context: Context }): VNode {
  const { me, catalog } = context.view;
  const { setSize, powers } = catalog.balance.charms;
  return (
    <section>
      <h3>Wear {setSize} of a family for its power</h3>
      {FAMILIES.map((family) => {
        const worn = Math.min(setSize, countOfFamily(catalog, me.worn, family));
        const { name, colour, shape } = FAMILY_LOOKS[family];
        return (
          <div class={worn === setSize ? 'row charm worn' : 'row charm'} key={family}>
            <Icon shape={shape} colour={colour} />
            <div class="charm-text">
              <b>{powers[family].name}</b>{' '}
              <span class="family" style={{ color: colour }}>
                {name}, {worn} of {setSize}
              </span>
              <p>{describeCharm(powers[family])}</p>
            </div>
          </div>
        );
      })}
    </section>
  );
}

export function CharmsPanel({ context }: { context: Context }): VNode {
  const { view } = context;
  const { me, catalog } = view;
  const { worn, strengthening } = catalog.balance.charms;
  return (
    <>
      <Offer context={context} />
      <section>
        <h3>
          You wear {me.worn.length} of {worn}
        </h3>
        {me.charms.length === 0 && <p>Each stand that the crew wins offers you a charm.</p>}
        {me.charms.length > 0 && havenAt(view, me) === undefined && <p>Change them at camp or by a lit lantern.</p>}
        {me.charms
          .flatMap((id) => catalog.charms.get(id) ?? [])
          .map((charm) => (
            <OwnedCharm key={charm.id} context={context} charm={charm} />
          ))}
      </section>
      <Powers context={context} />
      <section>
        <small>Strengthening doubles a charm. It takes any one of these, which a ritual brings into the rock.</small>
        {strengthening.map(({ item, count }) => (
          <CostList key={item} context={context} cost={{ [item]: count }} purses={pursesOf(view, me)} />
        ))}
      </section>
    </>
  );
}
