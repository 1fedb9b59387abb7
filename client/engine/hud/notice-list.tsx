import type { VNode } from 'preact';
import type { Shell } from '../../app/shell.ts';
import { Banners } from './banners.tsx';
import { FeatureParts } from './feature-parts.tsx';

const HEADLINE_MS = 4500;

/** What is going on, the most pressing first. */
export function NoticeList({ shell }: { shell: Shell }): VNode {
  void shell.view;
  const headline = shell.feed.latest(HEADLINE_MS, ({ tone }) => tone === 'big');
  return (
    <>
      <Banners shell={shell} />
      <FeatureParts shell={shell} place="bossBar" />
      <FeatureParts shell={shell} place="notices" />
      {headline && (
        <p class="headline" key={headline.id}>
          {headline.text}
        </p>
      )}
    </>
  );
}
