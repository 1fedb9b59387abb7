import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Panel, Shell } from '../shell.ts';
import { Bag } from './bag.tsx';
import { Crew } from './crew.tsx';
import { Menu } from './menu.tsx';
import { Ritual } from './ritual.tsx';
import { Victory } from './victory.tsx';
import { WorldMapPanel } from './world-map.tsx';

type Modal = Exclude<Panel, 'chat'>;

const PANELS: Record<Modal, [title: string, body: (props: { shell: Shell }) => VNode]> = {
  bag: ['Bag and crafting', Bag],
  map: ['Map', WorldMapPanel],
  crew: ['Crew', Crew],
  menu: ['Menu', Menu],
  ritual: ['The Astrolabe', Ritual],
  victory: ['The Heart is lit', Victory],
};

/** A panel hides the feed, so the latest refusal is repeated in it. */
function LastRefusal({ shell }: { shell: Shell }): VNode {
  void shell.view;
  const line = shell.feed.lines.value.findLast(({ tone, atMs }) => tone === 'bad' && performance.now() - atMs < 4000);
  return (
    <span class="warning" role="status">
      {line?.text}
    </span>
  );
}

function Dialog({ shell, name }: { shell: Shell; name: Modal }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [title, Body] = PANELS[name];
  const close = (): void => shell.open(undefined);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog
      ref={dialog}
      class={`panel ${name}`}
      aria-label={title}
      onCancel={close}
      onPointerDown={({ target }) => target === dialog.current && close()}
    >
      <header>
        <h2>{title}</h2>
        <LastRefusal shell={shell} />
        <button type="button" aria-label="Close" onClick={close}>
          ✕
        </button>
      </header>
      <div class="body">
        <Body shell={shell} />
      </div>
    </dialog>
  );
}

export function Panels({ shell }: { shell: Shell }): VNode | null {
  const name = shell.panel.value;
  return name === undefined || name === 'chat' ? null : <Dialog key={name} shell={shell} name={name} />;
}
