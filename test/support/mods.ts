import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadMods } from '../../server/content/load-content.ts';
import { BadContent } from '../../server/content/mistakes.ts';
import { tempFolder } from './server.ts';

/** A mod's folder. Text and bytes are written as they are, and any other value as JSON. */
export function modWith(files) {
  const folder = tempFolder();
  for (const [name, value] of Object.entries(files)) {
    const isRaw = typeof value === 'string' || Buffer.isBuffer(value);
    writeFileSync(join(folder, name), isRaw ? value : JSON.stringify(value, null, 2));
  }
  return folder;
}

/** Loads mods in order. In the lines that come back, their folders are `mod1`, `mod2` and so on. */
export function outcomeOf(...mods) {
  const folders = mods.map(modWith);
  const shorten = (line) => folders.reduce((text, folder, index) => text.replaceAll(folder, `mod${index + 1}`), line);
  try {
    const { content, warnings } = loadMods(folders);
    return { content, errors: [], warnings: warnings.map(shorten) };
  } catch (error) {
    if (!(error instanceof BadContent)) throw error;
    return { errors: error.mistakes.map(shorten), warnings: [] };
  }
}

export const byId = (entries, id) => entries.find((entry) => entry.id === id);
