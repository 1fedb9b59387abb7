/** A fault that is the user's to mend. The command line shows its message as one line, with no stack. */
export class PlainError extends Error {}

/** An error's message. Connecting to a name with several addresses fails with an error that has none of its own. */
export function messageOf(error: unknown): string {
  const cause = error instanceof AggregateError ? error.errors[0] : error;
  return (cause instanceof Error ? cause.message : String(cause)).split('\n')[0];
}
