import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { callApi } from '../../../shared/protocol/api-client.ts';
import type { Context } from '../../engine/context.ts';
import { ownCredentials } from '../../engine/net/entry.ts';
import { server } from '../../engine/net/server.ts';
import { useCalls } from '../../engine/ui/widgets.tsx';

/** The screen of a win opens unasked, under a hand that may still be fighting. */
const ARMED_AFTER_MS = 2000;

/** The curse after this world's own, or the last once all are open, and the owner's way to begin a world under it. */
export function NextWorld({ context }: { context: Context }): VNode | null {
  const { catalog, status } = context.view;
  const [isArmed, setArmed] = useState(false);
  const [run, outcome] = useCalls();
  useEffect(() => {
    const timer = setTimeout(() => setArmed(true), ARMED_AFTER_MS);
    return () => clearTimeout(timer);
  }, []);
  const open = catalog.content.curses.slice(0, status.cursesOpen);
  const curse = open[open.findIndex(({ id }) => id === status.curse) + 1] ?? open.at(-1);
  if (curse === undefined) return null;
  const begin = async (): Promise<void> => {
    setArmed(false);
    await run(() =>
      callApi(server, 'owner/reset', { ...ownCredentials(), curse: curse.id }).then(() => context.open(undefined)),
    );
    setArmed(true);
  };
  return (
    <section class="curse next-world">
      <p>
        <b>A curse is open: {curse.name}.</b> {curse.text}
      </p>
      {context.session.admission.role === 'owner' ? (
        <>
          <button type="button" disabled={!isArmed} onClick={begin}>
            Begin a new world under {curse.name}
          </button>
          <small>The crew starts again with nothing. This world is kept as a backup.</small>
          {outcome}
        </>
      ) : (
        <small>The owner can begin the crew's next world under it.</small>
      )}
    </section>
  );
}
