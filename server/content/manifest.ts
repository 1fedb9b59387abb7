import { satisfies, valid, validRange } from 'semver';
import { z } from 'zod';

/** In `needs`, this is the game itself. */
const GAME = 'deepwick';
const MAX_MOD_NAME_LENGTH = 60;

const modName = z
  .string()
  .normalize('NFKC')
  .trim()
  .min(1)
  .max(MAX_MOD_NAME_LENGTH)
  .regex(/^[^\n\r\t]*$/, 'it must be one line');

/** A mod's optional `mod.json`. */
export const manifestSchema = z.strictObject({
  name: modName
    .refine((name) => name.toLowerCase() !== GAME, 'that is the name of the game')
    .describe('What players, worlds and other mods know it by'),
  version: z
    .string({ error: 'it must be three numbers in quotes, such as "1.0.0"' })
    .max(40)
    .refine((version) => valid(version) !== null, 'it must be three numbers, such as "1.0.0"')
    .optional()
    .describe('Three numbers, such as "1.0.0"'),
  needs: z
    .record(
      modName,
      z
        .string()
        .max(100)
        .refine((range) => validRange(range) !== null, 'it must be a range of versions, such as "^1.0.0" or "*"'),
      {
        error: ({ code }) =>
          code === 'invalid_type' ? 'it must be like { "jade": "^1.0.0" }, with "*" for any version' : undefined,
      },
    )
    .default({})
    .describe(
      'The mods that must be laid before it, and "deepwick" for the game, each with a range of versions as npm has them',
    ),
});
export type Manifest = z.output<typeof manifestSchema>;

/** What is wrong with one entry of a mod's `needs`, given the mods before and after it. */
export function unmetNeed(
  [needed, range]: [string, string],
  { before, after, gameVersion }: { before: Manifest[]; after: Manifest[]; gameVersion: string },
): string | undefined {
  const fits = (version: string): boolean => satisfies(version, range, { includePrerelease: true });
  const isAny = validRange(range) === '*';
  const wanted = isAny ? '' : ` ${range}`;
  if (needed.toLowerCase() === GAME)
    return fits(gameVersion) ? undefined : `Deepwick${wanted}, and this is ${gameVersion}`;
  const mod = `the mod ${JSON.stringify(needed)}${wanted}`;
  const found = before.find(({ name }) => name === needed);
  if (found === undefined)
    return after.some(({ name }) => name === needed)
      ? `${mod}, which must be given before it`
      : `${mod}, which was not given`;
  if (isAny || (found.version !== undefined && fits(found.version))) return undefined;
  return `${mod}, and the one given has ${found.version === undefined ? 'no version' : `version ${found.version}`}`;
}
