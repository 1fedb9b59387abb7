import { useComputed } from '@preact/signals';
import { useMemo } from 'preact/hooks';

/**
 * What `read` gives, which must be plain data. A component that reads the game through this is drawn again only when
 * that data has changed, and not with each pulse. `read` may depend on signals and the context, but on no other prop.
 */
export function useSteady<Data extends object>(read: () => Data): Data {
  const text = useComputed(() => JSON.stringify(read())).value;
  return useMemo(() => JSON.parse(text), [text]);
}
