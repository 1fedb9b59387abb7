const RIGHT_TO_LEFT = '\\u0590-\\u08ff\\u200f\\ufb1d-\\ufdff\\ufe70-\\ufefc\\u{10800}-\\u{10fff}\\u{1e800}-\\u{1efff}';
/** From one right-to-left character to the last that follows with no Latin letter or colon between. */
const RUN = new RegExp(`[${RIGHT_TO_LEFT}](?:[^A-Za-z:]*[${RIGHT_TO_LEFT}])?`, 'gu');

/**
 * The page's own words run left to right, so any Hebrew or Arabic in a line is a name or text of a user's. This wraps
 * each stretch of it in Unicode's isolate marks, so that it cannot reorder the punctuation and numbers beside it.
 */
export function isolateRightToLeft(text: string): string {
  return text.replace(RUN, '\u2068$&\u2069');
}
