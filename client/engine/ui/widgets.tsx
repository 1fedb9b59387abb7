import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { type Catalog, itemName } from '../../../shared/content/catalog.ts';
import type { Cost } from '../../../shared/game/costs.ts';
import type { Items } from '../../../shared/state/codecs.ts';
import { itemUseLook } from '../../app/tables/item-uses.ts';
import { GLYPHS, ORE_OUTLINES, type Shape } from '../art/shapes.ts';

export function onSubmit(take: (fields: Record<string, string>) => unknown): (event: Event) => void {
  return (event) => {
    event.preventDefault();
    take(Object.fromEntries(new FormData(event.target as HTMLFormElement)) as Record<string, string>);
  };
}

/** Fetches the new build by itself, unless that was just tried and a cache gave the old one again. */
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

/** An item or a tool, in the shape that it has in the rock. */
export function ItemIcon({ catalog, id }: { catalog: Catalog; id: string }): VNode {
  const item = catalog.items.get(id);
  const tool = catalog.tools.get(id);
  const source = catalog.content.materials.find((material) => material.item === id);
  const plain =
    source?.shape === undefined ? GLYPHS[source?.kind === 'tree' ? 'wood' : 'rock'] : ORE_OUTLINES[source.shape];
  const colour = (item ?? tool)?.colour ?? '#999999';
  // Coal would vanish on a dark panel.
  return (
    <Icon
      shape={tool ? GLYPHS.pick : item?.use ? itemUseLook(item.use).icon : plain}
      colour={colour < '#3' ? '#7c7c88' : colour}
    />
  );
}

/** Each item of a cost, with how much of it the purses hold. */
export function CostList({ catalog, cost, purses }: { catalog: Catalog; cost: Cost; purses: readonly Items[] }): VNode {
  return (
    <span class="costs">
      {Object.entries(cost).map(([id, count]) => {
        const held = purses.reduce((sum, purse) => sum + (purse.get(id) ?? 0), 0);
        return (
          <span key={id} class={held >= count ? 'cost met' : 'cost'}>
            <ItemIcon catalog={catalog} id={id} />
            {held >= count ? `${count} ` : `${held}/${count} `}
            <span class="item-name">{itemName(catalog, id)}</span>
            {held >= count && ' ✓'}
          </span>
        );
      })}
    </span>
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

/** A button that asks before it does something grave. */
export function Confirm({ label, question, onYes }: { label: string; question: string; onYes(): unknown }): VNode {
  const [isAsking, setAsking] = useState(false);
  const shown = useShownAnswer<HTMLSpanElement>(isAsking);
  const answer = (): void => {
    setAsking(false);
    onYes();
  };
  return (
    <span class="confirm" ref={shown}>
      <button type="button" onClick={() => setAsking(!isAsking)}>
        {isAsking ? 'Cancel' : label}
      </button>
      {isAsking && <span role="alert">{question}</span>}
      {isAsking && (
        <button type="button" class="danger" onClick={answer}>
          Yes, {label.toLowerCase()}
        </button>
      )}
    </span>
  );
}

/** It copies by selecting, which also works over plain http, where browsers withhold the clipboard. */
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
