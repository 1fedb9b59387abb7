/** A recording that cannot be read. The message says what is wrong, and is printed after the file's name. */
export class UnreadableRecording extends Error {}

export function damaged(cause: string): UnreadableRecording {
  return new UnreadableRecording(`is damaged: ${cause}`);
}

const utf8 = { encoder: new TextEncoder(), decoder: new TextDecoder() };

export class ByteWriter {
  length = 0;
  private buffer = new Uint8Array(1024);

  byte(value: number): void {
    this.makeRoom(1);
    this.buffer[this.length++] = value;
  }

  /** Writes a whole number, seven bits to a byte, the lowest first. */
  whole(value: number): void {
    let rest = value;
    for (; rest >= 128; rest = Math.floor(rest / 128)) this.byte((rest % 128) + 128);
    this.byte(rest);
  }

  signed(value: number): void {
    this.whole(value < 0 ? -2 * value - 1 : 2 * value);
  }

  bytes(data: Uint8Array): void {
    this.whole(data.length);
    this.makeRoom(data.length);
    this.buffer.set(data, this.length);
    this.length += data.length;
  }

  json(value: unknown): void {
    this.bytes(utf8.encoder.encode(JSON.stringify(value)));
  }

  get written(): Uint8Array {
    return this.buffer.subarray(0, this.length);
  }

  private makeRoom(count: number): void {
    if (this.length + count <= this.buffer.length) return;
    const larger = new Uint8Array(2 * (this.length + count));
    larger.set(this.buffer);
    this.buffer = larger;
  }
}

/** Reads what a `ByteWriter` wrote. Throws `UnreadableRecording`. */
export class ByteReader {
  private at = 0;

  constructor(private readonly buffer: Uint8Array) {}

  get isAtEnd(): boolean {
    return this.at === this.buffer.length;
  }

  byte(): number {
    if (this.isAtEnd) throw damaged('a piece ends too soon');
    return this.buffer[this.at++];
  }

  whole(): number {
    for (let value = 0, scale = 1; scale < 2 ** 49; scale *= 128) {
      const byte = this.byte();
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
    throw damaged('a number is too long');
  }

  signed(): number {
    const value = this.whole();
    return value % 2 === 1 ? -(value + 1) / 2 : value / 2;
  }

  bytes(): Uint8Array {
    const end = this.whole() + this.at;
    if (end > this.buffer.length) throw damaged('a piece ends too soon');
    const data = this.buffer.subarray(this.at, end);
    this.at = end;
    return data;
  }

  json(): unknown {
    const text = utf8.decoder.decode(this.bytes());
    try {
      return JSON.parse(text);
    } catch {
      throw damaged('a piece holds text that is not JSON');
    }
  }
}
