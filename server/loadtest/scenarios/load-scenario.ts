import { existsSync } from 'node:fs';
import { z } from 'zod';
import { optionsSchema } from '../../../shared/game/status.ts';
import { PlainError } from '../../plain-error.ts';
import { SCENARIO_NAMES, stagesSchema } from '../plan.ts';
import { scenarioLimitsSchema } from '../verdict/limits.ts';
import { SCENARIOS } from './built-in.ts';
import type { Scenario } from './scenario.ts';

const method = z.custom((value) => typeof value === 'function', 'expected a function');
const scenarioSchema = z
  .strictObject({
    options: optionsSchema.partial().optional(),
    stage: method.optional(),
    restage: method.optional(),
    behaviour: method,
    churns: z.boolean().optional(),
    arrivalRate: z.number().min(0.1).optional(),
    stages: stagesSchema.optional(),
    limits: scenarioLimitsSchema.optional(),
  })
  .refine(({ stages, arrivalRate }) => !(stages && arrivalRate), 'it can have stages or an arrivalRate, but not both');

export async function loadScenario(nameOrPath: string): Promise<Scenario> {
  const name = SCENARIO_NAMES.find((each) => each === nameOrPath);
  if (name !== undefined) return SCENARIOS[name];
  if (!existsSync(nameOrPath))
    throw new PlainError(`--scenario ${nameOrPath} is neither a file nor one of ${SCENARIO_NAMES.join(', ')}`);
  const { importScript } = await import('./import-script.ts');
  const exported = await importScript(nameOrPath).catch((error) => {
    throw new PlainError(
      `cannot load the scenario ${nameOrPath}: ${String(error?.message).replace(/\s+/g, ' ').slice(0, 300)}`,
    );
  });
  // A CommonJS file exports the scenario itself.
  const scenario = exported?.default ?? exported;
  const issues = scenarioSchema.safeParse(scenario).error?.issues;
  if (issues === undefined) return scenario as Scenario;
  const faults = issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new PlainError(`the default export of ${nameOrPath} is no scenario: ${faults.join('; ')}`);
}
