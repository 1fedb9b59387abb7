import type { VNode } from 'preact';
import type { Context, ScreenPlace } from '../context.ts';

/** All that the features put in one place of the screen. */
export function FeatureParts({ context, place }: { context: Context; place: ScreenPlace }): VNode {
  return (
    <>
      {context.partsAt(place).map((FeaturePart) => (
        <FeaturePart key={FeaturePart} context={context} />
      ))}
    </>
  );
}
