import { fileURLToPath } from 'node:url';

/** A file in the built package. This module lies one level below the package, as the bundles in `dist/` do. */
export function builtPath(file: string): string {
  return fileURLToPath(new URL(`../dist/${file}`, import.meta.url));
}
