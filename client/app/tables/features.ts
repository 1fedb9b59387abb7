import { ripples } from '../../engine/drawing/ripples.ts';
import type { Feature } from '../../engine/feature.ts';
import { charms } from '../../features/charms/charms.tsx';
import { companions } from '../../features/companions/companions.tsx';
import { companionSpeech } from '../../features/companions/speech.ts';
import { crafting } from '../../features/crafting/crafting.ts';
import { crew } from '../../features/crew/crew.tsx';
import { curses } from '../../features/curses/curses.tsx';
import { cutting } from '../../features/cutting/cutting.ts';
import { digging } from '../../features/digging/digging.ts';
import { enemies } from '../../features/enemies/enemies.tsx';
import { falling } from '../../features/falling/falling.tsx';
import { fixturesFeature } from '../../features/fixtures/fixtures.ts';
import { guardians } from '../../features/guardians/guardians.tsx';
import { health } from '../../features/health/health.tsx';
import { lanterns } from '../../features/lanterns/lanterns.tsx';
import { minimap } from '../../features/map/minimap.tsx';
import { ritual } from '../../features/ritual/ritual.tsx';
import { shots } from '../../features/shots/shots.ts';
import { talk } from '../../features/talk/talk.ts';
import { travel } from '../../features/travel/travel.tsx';
import { twists } from '../../features/twists/twists.ts';
import { welcome } from '../../features/welcome/welcome.tsx';
import { wick } from '../../features/wick/wick.tsx';
import { fixtureLook } from './kinds.ts';

/** Where two features want the same key, marker or place, the earlier one has it. */
export const FEATURES: readonly Feature[] = [
  falling,
  health,
  companionSpeech,
  wick,
  lanterns,
  guardians,
  enemies,
  shots,
  fixturesFeature(fixtureLook),
  ritual,
  welcome,
  charms,
  curses,
  companions,
  ripples,
  crafting,
  travel,
  talk,
  cutting,
  digging,
  twists,
  minimap,
  crew,
];
