import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Shape } from '../art/shapes.ts';

export function onSubmit(take: (fields: Record<string, string>) => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    take(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
  };
}

/** Reloads to fetch a new build, unless that was just tried and a cache gave the old one again. */
export function reloadOnce(): void {
  const [{ type }] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  if (type !== 'reload' || performance.now() > 5000) setTimeout(() => location.reload(), 1500);
}

export function Icon({ shape, colour = 'currentColor' }: { shape: Shape; colour?: string }): VNode {
  const paint =
    shape.stroke === undefined ? { fill: colour } : { fill: 'none', stroke: colour, 'stroke-width': shape.stroke };
  return (
    <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
      <path d={shape.d} {...paint} />
    </svg>
  );
}

export function Meter({ share, kind, children }: { share: number; kind: string; children?: ComponentChildren }): VNode {
  return (
    <span class={`meter ${kind}`}>
      <i style={{ width: `${Math.round(100 * Math.max(0, Math.min(1, share)))}%` }} />
      <span>{children}</span>
    </span>
  );
}

/** For an answer in a long panel: scrolls it into sight whenever it is new and not empty. */
function useShownAnswer<Shown extends HTMLElement>(answer: string | boolean): RefObject<Shown | null> {
  const element = useRef<Shown>(null);
  useLayoutEffect(() => {
    if (answer) element.current?.scrollIntoView({ block: 'nearest' });
  }, [answer]);
  return element;
}

interface ConfirmProps {
  label: string;
  question: string;
  /** What follows "Yes," on the second button, if not the label. */
  yes?: string;
  disabled?: boolean;
  onYes(): unknown;
}

/** A button that asks for confirmation. Every destructive act goes through one. */
export function Confirm({ label, question, yes = label.toLowerCase(), disabled, onYes }: ConfirmProps): VNode {
  const [isAsking, setAsking] = useState(false);
  const shown = useShownAnswer<HTMLSpanElement>(isAsking);
  const answer = (): void => {
    setAsking(false);
    onYes();
  };
  return (
    <span class="confirm" ref={shown}>
      <button type="button" disabled={disabled && !isAsking} onClick={() => setAsking(!isAsking)}>
        {isAsking ? 'Cancel' : label}
      </button>
      {isAsking && <span role="alert">{question}</span>}
      {isAsking && (
        <button type="button" class="danger" onClick={answer}>
          Yes, {yes}
        </button>
      )}
    </span>
  );
}

/** A text with a Copy button. It copies by selecting, which also works over plain http, where browsers withhold the clipboard. */
export function CopyField({ label, text }: { label: string; text: string }): VNode {
  const input = useShownAnswer<HTMLInputElement>(text);
  const [copied, setCopied] = useState('');
  const copy = (): void => {
    input.current?.select();
    setCopied(document.execCommand('copy') ? text : '');
  };
  return (
    <div class="copy">
      <input ref={input} aria-label={label} value={text} readOnly onFocus={(event) => event.currentTarget.select()} />
      <button type="button" class="primary" onClick={copy}>
        {copied === text ? 'Copied' : 'Copy'}
      </button>
    </div>
  );
}

const WAITING = 'One moment…';

/** Runs calls to the server, and gives the line that says how the last one went. */
export function useCalls(): [run: (call: () => Promise<unknown>, done?: string) => Promise<void>, status: VNode] {
  const [line, setLine] = useState({ text: '', isBad: false });
  const shown = useShownAnswer<HTMLParagraphElement>(line.text !== WAITING && line.text);
  const run = async (call: () => Promise<unknown>, done = ''): Promise<void> => {
    setLine({ text: WAITING, isBad: false });
    setLine(
      await call().then(
        () => ({ text: done, isBad: false }),
        (error: Error) => ({ text: error.message, isBad: true }),
      ),
    );
  };
  return [
    run,
    <p key="status" ref={shown} class={line.isBad ? 'status warning' : 'status'} role="status">
      {line.text}
    </p>,
  ];
}
