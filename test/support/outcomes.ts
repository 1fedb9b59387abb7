/** `ok`, or the code of the refusal. */
export function codeOf(promise) {
  return promise.then(
    () => 'ok',
    (error) => error.code ?? error.message,
  );
}

/** How many times each code occurs. */
export function tally(codes) {
  return Object.fromEntries([...new Set(codes)].map((code) => [code, codes.filter((each) => each === code).length]));
}
