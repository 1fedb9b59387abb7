/** A browser reads a download some time after the click. */
const DOWNLOAD_BEGINS_WITHIN_MS = 60_000;

export function download(file: Blob, name: string): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_BEGINS_WITHIN_MS);
}
