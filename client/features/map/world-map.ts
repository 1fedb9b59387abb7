import { useEffect, useState } from 'preact/hooks';
import { TileSet } from '../../../shared/hex/tile-set.ts';
import type { WorldMap } from '../../../shared/replica/session.ts';
import type { Context } from '../../engine/context.ts';

export type FetchedMap = Omit<WorldMap, 'masks'> & { dug: TileSet; isWorldMap: true };

/** Fetches the whole world's tunnels and torches, which are no part of the state, whenever `edition` changes. */
export function useWorldMap({ session, view }: Context, edition = 0): FetchedMap | undefined {
  const [contents, setContents] = useState<FetchedMap>();
  useEffect(() => {
    void session.fetchMap().then((fetched) => {
      if (fetched === undefined) return;
      const { masks, ...marks } = fetched;
      const dug = new TileSet();
      for (const [chunk, mask] of masks) dug.setMask(chunk, mask);
      setContents({ ...marks, dug, isWorldMap: true });
    });
  }, [view, edition]);
  return contents;
}
