import type { VNode } from 'preact';
import { goToStart } from '../../net/entry.ts';
import { autoQuality, QUALITIES, type Quality, settings } from '../../settings.ts';
import type { Shell } from '../shell.ts';

const CONTROLS = [
  ['walk', 'Walk'],
  ['dig', 'Dig, strike, place'],
  ['shoot', 'Shoot a sling'],
  ['interact', 'Use what is near'],
  ['eat', 'Eat'],
  ['bag', 'Bag and crafting'],
  ['map', 'Map and travel'],
  ['crew', 'Crew and invite'],
  ['recall', 'Recall to camp'],
  ['ping', 'Ping'],
  ['chat', 'Chat'],
  ['debug', 'Debug overlay'],
] as const;

export function Menu({ shell }: { shell: Shell }): VNode {
  const { volume, quality, reducedMotion } = settings;
  const set = <T,>(setting: { value: T }, value: T): void => {
    setting.value = value;
  };
  return (
    <>
      <h3>Settings</h3>
      <label class="field">
        Volume
        <input
          type="range"
          min={0}
          max={1}
          step={0.05}
          value={volume.value}
          onInput={(event) => set(volume, event.currentTarget.valueAsNumber)}
        />
      </label>
      <label class="field">
        Quality
        <select value={quality.value} onChange={(event) => set(quality, event.currentTarget.value as Quality)}>
          <option value="auto">automatic ({autoQuality.value})</option>
          {QUALITIES.map((each) => (
            <option key={each}>{each}</option>
          ))}
        </select>
      </label>
      <label class="field">
        Reduced motion
        <input
          type="checkbox"
          checked={reducedMotion.value}
          onChange={(event) => set(reducedMotion, event.currentTarget.checked)}
        />
      </label>
      <h3>Controls</h3>
      {shell.key('walk') === '' && (
        <p>
          Drag on the left to walk, and on the right to dig or strike. With a torch or wall in hand, aim on the right
          and let go to place it.
        </p>
      )}
      <dl class="controls">
        {CONTROLS.filter(([control]) => shell.key(control) !== '').map(([control, what]) => (
          <div key={control}>
            <dt>{what}</dt>
            <dd>
              <kbd>{shell.key(control)}</kbd>
            </dd>
          </div>
        ))}
      </dl>
      <div class="row">
        <button
          type="button"
          onClick={() => shell.open('victory')}
          disabled={shell.session.view.status.wonAtTick === 0}
        >
          The crew's record
        </button>
        <button type="button" onClick={goToStart}>
          Leave the world
        </button>
      </div>
    </>
  );
}
