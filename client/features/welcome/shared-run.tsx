import type { VNode } from 'preact';
import { curseOf } from '../../../shared/features/curses/curses.ts';
import { GENERATOR_VERSION } from '../../../shared/worldgen/genesis.ts';
import type { Context } from '../../engine/context.ts';
import { sharedRun } from '../../engine/net/keyring.ts';
import { linkTo } from '../../engine/net/server.ts';
import { CopyField } from '../../engine/ui/widgets.tsx';

/**
 * The link that shares this run. A world of an older generator has none, since its seed would give other rock today.
 */
export function RunLink({ context }: { context: Context }): VNode | null {
  const { seed, generator } = context.view.terrain.generator.genesis;
  const curse = curseOf(context.view)?.id;
  if (generator !== GENERATOR_VERSION) return null;
  return (
    <section class="run-link">
      <small>Dare another crew: this link starts a world with the same rock{curse && ' and curse'}.</small>
      <CopyField label="Link to this run" text={linkTo({ seed: String(seed), ...(curse && { curse }) })} />
    </section>
  );
}

/** A note on the start page, once a link that shares a run has been opened. */
export function SharedRunNote(): VNode | null {
  const run = sharedRun.value;
  const drop = (): void => {
    sharedRun.value = null;
  };
  if (run === null) return null;
  return (
    <div class="row shared-run">
      <p>
        <b>A shared run.</b> Your next world has the same rock{run.curse && ' and curse'} as theirs: seed {run.seed}.
      </p>
      <button type="button" onClick={drop}>
        No thanks
      </button>
    </div>
  );
}
