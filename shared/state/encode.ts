import { z } from 'zod';

type Encoder = (value: never) => unknown;

const AS_IT_IS: Encoder = (value) => value;

function compileObject({ shape }: z.ZodObject): Encoder {
  const fields = Object.entries(shape).map(([key, field]) => [key, encoderOf(field)] as const);
  return (value: Record<string, never>) => {
    const encoded: Record<string, unknown> = {};
    for (const [key, encodeField] of fields) encoded[key] = encodeField(value[key]);
    return encoded;
  };
}

function compile(codec: z.core.$ZodType): Encoder {
  if (codec instanceof z.ZodObject) return compileObject(codec);
  if (codec instanceof z.ZodCodec) {
    const encodeInner = encoderOf(codec.in);
    return (value) => encodeInner(codec.def.reverseTransform(value, { value, issues: [] }) as never);
  }
  if (codec instanceof z.ZodArray) {
    const encodeEntry = encoderOf(codec.element);
    return encodeEntry === AS_IT_IS ? AS_IT_IS : (entries: never[]) => entries.map(encodeEntry);
  }
  if (codec instanceof z.ZodTuple) {
    const encoders = codec.def.items.map(encoderOf);
    const isPlain = encoders.every((encoder) => encoder === AS_IT_IS);
    return isPlain ? AS_IT_IS : (entries: never[]) => entries.map((entry, at) => encoders[at](entry));
  }
  if (codec instanceof z.ZodDiscriminatedUnion) {
    const tag = codec.def.discriminator;
    const byTag = new Map(codec.options.map((option) => [(option as z.ZodObject).shape[tag].value, encoderOf(option)]));
    return (value: Record<string, unknown>) => byTag.get(value[tag])?.(value as never);
  }
  if (!('innerType' in codec._zod.def)) return AS_IT_IS;
  // A default, or a value that may be null.
  const encodeInner = encoderOf(codec._zod.def.innerType as z.ZodType);
  return encodeInner === AS_IT_IS ? AS_IT_IS : (value) => ((value ?? null) === null ? value : encodeInner(value));
}

const encoders = new WeakMap<z.core.$ZodType, Encoder>();

function encoderOf(codec: z.core.$ZodType): Encoder {
  const encoder = encoders.get(codec) ?? compile(codec);
  encoders.set(codec, encoder);
  return encoder;
}

/**
 * Gives the JSON of what `z.encode` would, without its check of every value, which costs a tenth of a busy room's time.
 */
export function encodeJson<Codec extends z.ZodType>(codec: Codec, value: z.output<Codec>): string {
  return JSON.stringify(encoderOf(codec)(value as never));
}
