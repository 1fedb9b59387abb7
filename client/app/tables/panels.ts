import type { PanelName } from '../../engine/context.ts';
import type { PanelLook } from '../../engine/hud/panel-dialog.tsx';
import { CharmsPanel } from '../../features/charms/charms-panel.tsx';
import { BagPanel } from '../../features/crafting/bag-panel.tsx';
import { Crew } from '../../features/crew/crew-panel.tsx';
import { MapPanel } from '../../features/map/map-panel.tsx';
import { Menu } from '../../features/menu/menu.tsx';
import { RitualPanel } from '../../features/ritual/ritual-panel.tsx';
import { VictoryPanel } from '../../features/victory/victory-panel.tsx';

export const PANELS: Record<PanelName, PanelLook> = {
  bag: { title: 'Bag and crafting', Body: BagPanel },
  map: { title: 'Map', Body: MapPanel },
  charms: { title: 'Charms', Body: CharmsPanel },
  crew: { title: 'Crew', Body: Crew },
  menu: { title: 'Menu', Body: Menu },
  ritual: { title: 'The Astrolabe', Body: RitualPanel },
  victory: { title: 'The Heart is lit', Body: VictoryPanel },
};
