import { deserialize, serialize } from 'node:v8';
import type { SlicedJob } from '../../../shared/sliced-job.ts';

/*
 * A message between threads is copied in one go, which for a large world's records would hold every room's tick. So a long
 * list crosses as serialized pages, which the main thread writes and reads one at a time.
 */

/** More statements or rows than this cross in pages. */
export const LONGEST_PLAIN_LIST = { statements: 8, rows: 256 };

export type Pages = { pages: Uint8Array<ArrayBuffer>[] };

export function* toPages(list: readonly unknown[], perPage: number): SlicedJob<Pages> {
  const pages: Pages['pages'] = [];
  for (let at = 0; at < list.length; at += perPage) {
    // Copy into a buffer of its own, which can be transferred to the other thread.
    pages.push(new Uint8Array(serialize(list.slice(at, at + perPage))));
    yield;
  }
  return { pages };
}

export function* fromPages<T>(list: readonly T[] | Pages): SlicedJob<readonly T[]> {
  if (!('pages' in list)) return list;
  const entries: T[] = [];
  for (const page of list.pages) {
    entries.push(...deserialize(page));
    yield;
  }
  return entries;
}

export function buffersOf(lists: (readonly unknown[] | Pages)[]): ArrayBuffer[] {
  return lists.flatMap((list) => ('pages' in list ? list.pages.map(({ buffer }) => buffer) : []));
}
