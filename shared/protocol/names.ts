/** Control characters, and the marks that reverse the direction of the text after them. */
export const UNPRINTABLE = /[\p{Cc}\p{Cs}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u;
/** Invisible characters. Emoji and several scripts need some of these between their visible characters. */
const INKLESS = /[\s\p{Default_Ignorable_Code_Point}\p{Cf}\u2800]/gu;

export function inkOf(name: string): string {
  return name.replace(INKLESS, '');
}

/** Whether a name has a visible character. An accent with no letter under it does not count. */
export function isVisible(name: string): boolean {
  return /\P{M}/u.test(inkOf(name));
}

/** Why a player or a world cannot have this name, in words for the person who typed it. */
export function nameProblem(name: string, maxLength: number): string | undefined {
  const trimmed = name.trim();
  if (UNPRINTABLE.test(trimmed)) return 'A name cannot hold a tab, a line break or another hidden character.';
  if (!isVisible(trimmed)) return 'A name needs a letter, a digit or an emoji that others can see.';
  if (trimmed.length > maxLength) return `A name can be at most ${maxLength} characters long.`;
  return undefined;
}
