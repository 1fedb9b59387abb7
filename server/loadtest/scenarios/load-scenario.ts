import { existsSync } from 'node:fs';
import { register } from 'node:module';
import { pathToFileURL } from 'node:url';
import { z } from 'zod';
import { optionsSchema } from '../../../shared/game/status.ts';
import { builtPath } from '../../paths.ts';
import { messageOf, PlainError } from '../../plain-error.ts';
import { SCENARIO_NAMES } from '../plan.ts';
import { SCENARIOS } from './built-in.ts';
import type { Scenario } from './scenario.ts';

const method = z.custom((value) => typeof value === 'function', 'expected a function');
const scenarioSchema = z.strictObject({
  options: optionsSchema.partial().optional(),
  stage: method.optional(),
  restage: method.optional(),
  behaviour: method,
  churns: z.boolean().optional(),
  arrivalRate: z.number().min(0.1).optional(),
});

/** Lets a file in any folder import `deepwick/bot`, and gives it this very build's. */
function provideBotModule(): void {
  const url = JSON.stringify(pathToFileURL(builtPath('bot.js')));
  const hook = `export const resolve = (name, context, next) => next(name === 'deepwick/bot' ? ${url} : name, context);`;
  register(`data:text/javascript,${encodeURIComponent(hook)}`);
}

export async function loadScenario(nameOrPath: string): Promise<Scenario> {
  const name = SCENARIO_NAMES.find((each) => each === nameOrPath);
  if (name !== undefined) return SCENARIOS[name];
  if (!existsSync(nameOrPath))
    throw new PlainError(`--scenario ${nameOrPath} is neither a file nor one of ${SCENARIO_NAMES.join(', ')}`);
  provideBotModule();
  const { default: scenario } = await import(pathToFileURL(nameOrPath).href).catch((error) => {
    throw new PlainError(`cannot load the scenario ${nameOrPath}: ${messageOf(error)}`);
  });
  const issues = scenarioSchema.safeParse(scenario).error?.issues;
  if (issues === undefined) return scenario;
  const faults = issues.map(({ path, message }) => [path.join('.'), message].filter(Boolean).join(': '));
  throw new PlainError(`the default export of ${nameOrPath} is no scenario: ${faults.join('; ')}`);
}
