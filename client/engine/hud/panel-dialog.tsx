import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { PanelName, ScreenPart } from '../context.ts';
import { FeatureParts } from './feature-parts.tsx';
import type { HudContext } from './hud-context.ts';
import { LineText } from './line-text.tsx';
import { NoticeList } from './notice-list.tsx';

export interface PanelLook {
  title: string;
  Body: ScreenPart;
}

const LINE_SHOWN_MS = 4500;

/** Play goes on behind a panel, so it shows what the HUD would have told: health, danger, a vote, the last line. */
function Status({ context }: { context: HudContext }): VNode {
  void context.view; // Reading the view subscribes this component to its updates.
  const line = context.feed.latest(LINE_SHOWN_MS, ({ tone }) => tone !== 'big');
  return (
    <footer>
      <FeatureParts context={context} place="gauges" />
      <NoticeList context={context} />
      <FeatureParts context={context} place="question" />
      {line && (
        <p class={`last-line ${line.tone}`} role="status">
          <LineText {...line} />
        </p>
      )}
    </footer>
  );
}

export function PanelDialog({
  context,
  name,
  title,
  Body,
}: PanelLook & { context: HudContext; name: PanelName }): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const close = (): void => context.open(undefined);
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
        <Body context={context} />
      </div>
      <Status context={context} />
    </dialog>
  );
}
