import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Shell } from '../../app/shell.ts';
import { PANELS, type PanelName } from '../../app/tables/panels.ts';
import { FeatureParts } from './feature-parts.tsx';
import { NoticeList } from './notice-list.tsx';

const LINE_SHOWN_MS = 4500;

/** Play goes on behind a panel, so it shows what the HUD would have told: health, danger, a vote, the last line. */
function Status({ shell }: { shell: Shell }): VNode {
  void shell.view;
  const line = shell.feed.latest(LINE_SHOWN_MS, ({ tone }) => tone !== 'big');
  return (
    <footer>
      <FeatureParts shell={shell} place="gauges" />
      <NoticeList shell={shell} />
      <FeatureParts shell={shell} place="question" />
      {line && (
        <p class={`last-line ${line.tone}`} role="status">
          {line.speaker && <bdi>{line.speaker.name}: </bdi>}
          <bdi>{line.text}</bdi>
        </p>
      )}
    </footer>
  );
}

export function PanelDialog({ shell, name }: { shell: Shell; name: PanelName }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const { title, Body } = PANELS[name];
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
        <button type="button" aria-label="Close" onClick={close}>
          ✕
        </button>
      </header>
      <div class="body">
        <Body shell={shell} />
      </div>
      <Status shell={shell} />
    </dialog>
  );
}
