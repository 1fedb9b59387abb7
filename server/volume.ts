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

/**
 * Whether this runs in the container image with no volume for its worlds, which would then be lost with the container.
 */
export function lacksVolume(data: string): boolean {
  if (!process.env.DEEPWICK_IN_IMAGE) return false;
  return !isOnVolume(realpathSync(data), readFileSync('/proc/self/mounts', 'utf8'));
}
