import { z } from 'zod';
import type { FixtureKind } from '../../game/fixture-kind.ts';

/** A kind of fixture that is found and not built, so it has no parts and cannot be taken up. */
function uncovered<const Kind extends string>(kind: Kind): FixtureKind<z.ZodObject<{ kind: z.ZodLiteral<Kind> }>> {
  return {
    codec: z.object({ kind: z.literal(kind) }),
    isSpared: false,
    isMachine: false,
    parts: () => [],
    inventories: () => [],
    refund: () => ({}),
    carriesFlame: () => false,
  };
}

export const SPRING = uncovered('spring');
export const GAS = uncovered('gas');
