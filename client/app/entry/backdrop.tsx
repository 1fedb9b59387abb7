import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { createCatalog } from '../../../shared/content/catalog.ts';
import { fetchContent } from '../../../shared/protocol/api-client.ts';
import { server, serverInfo } from '../../engine/net/server.ts';
import { showTitleScene } from './title-scene.ts';

/** The scene starts after this delay, so that a page that goes straight into a world never draws it. */
const DELAY_MS = 400;

/** A scene from the game, drawn behind the form. Playing needs the same content, so this costs no extra download. */
export function Backdrop(): VNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const contentHash = serverInfo.value?.contentHash;
  useEffect(() => {
    if (contentHash === undefined) return;
    let stop: (() => void) | undefined;
    const timer = setTimeout(async () => {
      // The form works without the scene, and says so itself if the server is away.
      const content = await fetchContent(server, contentHash).catch(() => undefined);
      if (content && canvas.current) stop = showTitleScene(canvas.current, createCatalog(content));
    }, DELAY_MS);
    return () => {
      clearTimeout(timer);
      stop?.();
    };
  }, [contentHash]);
  return <canvas key={contentHash} class="backdrop" ref={canvas} />;
}
