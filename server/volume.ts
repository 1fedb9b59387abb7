import { readFileSync, realpathSync } from 'node:fs';

/** Whether a folder lies on a disk that was mounted into the container, going by the text of `/proc/self/mounts`. */
export function isOnVolume(folder: string, mounts: string): boolean {
  const [deepest] = mounts
    .split('\n')
    .map((line) => line.split(' '))
    .map(([, path = '', type]) => ({ path: path.replaceAll('\\040', ' '), type }))
    .filter(({ path }) => path.length > 1 && `${folder}/`.startsWith(`${path}/`))
    .reverse()
    .sort((a, b) => b.path.length - a.path.length);
  return deepest !== undefined && deepest.type !== 'tmpfs';
}

/** In the image, worlds that are on no volume go when the container does. */
export function lacksVolume(data: string): boolean {
  if (!process.env.DEEPWICK_IN_IMAGE) return false;
  return !isOnVolume(realpathSync(data), readFileSync('/proc/self/mounts', 'utf8'));
}
