const BLOCK = 512;

/** What ends a tar archive. */
export const TAR_END = Buffer.alloc(2 * BLOCK);

/** One file of a POSIX tar archive, which only its owner can read. The name is ASCII, of at most 100 characters. */
export function tarEntry(name: string, bytes: Uint8Array, atMs: number): Buffer {
  const entry = Buffer.alloc(BLOCK + Math.ceil(bytes.length / BLOCK) * BLOCK);
  const octal = (value: number, at: number, digits: number): number =>
    entry.write(`${value.toString(8).padStart(digits, '0')}\0`, at);
  entry.write(name, 0);
  octal(0o600, 100, 7);
  octal(0, 108, 7);
  octal(0, 116, 7);
  octal(bytes.length, 124, 11);
  octal(Math.floor(atMs / 1000), 136, 11);
  // The checksum counts its own field as spaces. The 0 after it marks a plain file.
  entry.write('        0', 148);
  entry.write('ustar\u000000', 257);
  octal(
    entry.subarray(0, BLOCK).reduce((sum, byte) => sum + byte, 0),
    148,
    6,
  );
  entry.set(bytes, BLOCK);
  return entry;
}
