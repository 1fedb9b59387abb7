import { z } from 'zod';
import { messageOf, PlainError } from '../../plain-error.ts';
import { readTextFile } from '../../text-file.ts';

/** A day's timeline is about 50 MB, and twice that in UTF-16. */
const MAX_REPORT_MB = 200;

/** Reads what `loadtest --json` printed. `flag` is the one that named the file. */
export function readSavedReport<Schema extends z.ZodType>(
  flag: string,
  file: string,
  schema: Schema,
): z.output<Schema> {
  try {
    return schema.parse(JSON.parse(readTextFile(file, MAX_REPORT_MB)));
  } catch (error) {
    if (!(error instanceof z.ZodError || error instanceof SyntaxError))
      throw new PlainError(`${flag} ${file} cannot be read: ${messageOf(error)}`);
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const cause = issue ? `${issue.path.join('.') || 'the whole'}: ${issue.message}` : messageOf(error);
    throw new PlainError(`${flag} ${file} is not the output of loadtest --json (${cause})`);
  }
}
