import type { VNode } from 'preact';
import { FEATURES, type ScreenPlace } from '../tables/features.ts';
import type { Shell } from './shell.ts';

/** All that the features put in one place of the screen. */
export function FeatureParts({ shell, place }: { shell: Shell; place: ScreenPlace }): VNode {
  const parts = FEATURES.flatMap(({ screen }) => screen?.[place] ?? []);
  return (
    <>
      {parts.map((FeaturePart) => (
        <FeaturePart key={FeaturePart} shell={shell} />
      ))}
    </>
  );
}
