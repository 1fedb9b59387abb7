import type { VNode } from 'preact';
import type { Context } from '../../engine/context.ts';
import { goToStart } from '../../engine/net/entry.ts';
import { serverInfo } from '../../engine/net/server.ts';
import { autoQuality, HUD_SIZES, QUALITIES, type Quality, settings } from '../../engine/settings.ts';
import { Controls } from './controls.tsx';

function VolumeField({ label, volume }: { label: string; volume: { value: number } }): VNode {
  return (
    <label class="field">
      {label}
      <input
        type="range"
        min={0}
        max={1}
        step={0.05}
        value={volume.value}
        onInput={(event) => {
          volume.value = event.currentTarget.valueAsNumber;
        }}
      />
    </label>
  );
}

function About(): VNode {
  const release = serverInfo.value?.release;
  return (
    <p>
      <small>
        Deepwick {release?.version}, build {release?.build}.{' '}
        <a href="licenses.txt" target="_blank" rel="noreferrer">
          Licences
        </a>
      </small>
    </p>
  );
}

export function Menu({ context }: { context: Context }): VNode {
  const { quality, hudSize, reducedMotion, followsRims } = settings;
  const set = <T,>(setting: { value: T }, value: T): void => {
    setting.value = value;
  };
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => context.open('crew')}>
          Crew and invite
        </button>
        <button type="button" onClick={() => context.open('charms')}>
          Charms
        </button>
        {context.view.status.wonAtTick > 0 && (
          <button type="button" onClick={() => context.open('victory')}>
            The crew's record
          </button>
        )}
        <button type="button" onClick={goToStart}>
          Leave the world
        </button>
      </div>
      <h3>Settings</h3>
      <VolumeField label="Volume" volume={settings.volume} />
      <VolumeField label="Music" volume={settings.musicVolume} />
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
        Size of text and buttons
        <select value={hudSize.value} onChange={(event) => set(hudSize, Number(event.currentTarget.value))}>
          {HUD_SIZES.map((size) => (
            <option key={size} value={size}>
              {size * 100}%
            </option>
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
      <label class="field">
        Take half the harm (nobody is told)
        <input
          type="checkbox"
          checked={context.view.me.halvesHarm}
          onChange={(event) => context.act({ type: 'halveHarm', on: event.currentTarget.checked })}
        />
      </label>
      <h3>Controls</h3>
      <label class="field">
        Digging at a lode follows its rim
        <input
          type="checkbox"
          checked={followsRims.value}
          onChange={(event) => set(followsRims, event.currentTarget.checked)}
        />
      </label>
      <Controls context={context} />
      <About />
    </>
  );
}
