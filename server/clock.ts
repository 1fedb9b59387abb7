/** The delay for a timer that is due at a time of `performance.now`. Never below zero, of which Node 24 warns. */
export function msUntil(dueMs: number): number {
  return Math.max(0, Math.ceil(dueMs - performance.now()));
}
