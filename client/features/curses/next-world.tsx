import type { VNode } from 'preact';
import { callApi } from '../../../shared/protocol/api-client.ts';
import type { Context } from '../../engine/context.ts';
import { ownCredentials } from '../../engine/net/entry.ts';
import { server } from '../../engine/net/server.ts';
import { Confirm, useCalls } from '../../engine/ui/widgets.tsx';

/** The curse after this world's own, or the last once all are open, and the owner's way to begin a world under it. */
export function NextWorld({ context }: { context: Context }): VNode | null {
  const { catalog, status } = context.view;
  const [run, outcome] = useCalls();
  const open = catalog.content.curses.slice(0, status.cursesOpen);
  const curse = open[open.findIndex(({ id }) => id === status.curse) + 1] ?? open.at(-1);
  if (curse === undefined) return null;
  const begin = (): Promise<void> =>
    run(() =>
      callApi(server, 'owner/reset', { ...ownCredentials(), curse: curse.id }).then(() => context.open(undefined)),
    );
  return (
    <section class="curse next-world">
      <p>
        <b>A curse is open: {curse.name}.</b> {curse.text}
      </p>
      {context.session.admission.role === 'owner' ? (
        <>
          <Confirm
            label={`Begin a new world under ${curse.name}`}
            question="The crew starts again with nothing. This world is kept as a backup."
            yes="begin anew"
            onYes={begin}
          />
          {outcome}
        </>
      ) : (
        <small>The owner can begin the crew's next world under it.</small>
      )}
    </section>
  );
}
