import type { VNode } from 'preact';
import { useSteady } from '../ui/steady.ts';
import { Banners } from './banners.tsx';
import { FeatureParts } from './feature-parts.tsx';
import type { HudContext } from './hud-context.ts';

const HEADLINE_MS = 4500;

/** What is going on, the most pressing first. */
export function NoticeList({ context }: { context: HudContext }): VNode {
  const { headline } = useSteady(() => {
    void context.pulse.value;
    return { headline: context.feed.latest(HEADLINE_MS, ({ tone }) => tone === 'big') };
  });
  return (
    <>
      <Banners context={context} />
      <FeatureParts context={context} place="topBar" />
      <FeatureParts context={context} place="notices" />
      {headline && (
        <p class="headline" key={headline.id}>
          {headline.text}
        </p>
      )}
    </>
  );
}
