import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

function save(picture: Blob, download: string): void {
  const href = URL.createObjectURL(picture);
  Object.assign(document.createElement('a'), { href, download }).click();
  // The browser reads it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copies a picture, or saves it where a browser withholds the clipboard, as it does over plain http. */
export function CopyPicture({ paint, fileName }: { paint(): HTMLCanvasElement; fileName: string }): VNode {
  const [label, setLabel] = useState('Copy picture');
  const copy = async (): Promise<void> => {
    const picture = new Promise<Blob>((resolve) => paint().toBlob((blob) => resolve(blob as Blob)));
    try {
      // Safari allows a copy only during the press, so it is handed a promise of the picture.
      await navigator.clipboard.write([new ClipboardItem({ 'image/png': picture })]);
      setLabel('Picture copied');
    } catch {
      save(await picture, fileName);
      setLabel('Picture saved');
    }
  };
  return (
    <button type="button" onClick={copy}>
      {label}
    </button>
  );
}
