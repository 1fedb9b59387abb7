import type { VNode } from 'preact';
import type { Shell } from '../../app/shell.ts';
import { FEATURES, type ScreenPlace } from '../../app/tables/features.ts';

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
