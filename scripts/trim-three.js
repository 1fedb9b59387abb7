// Leaves out of the page what three.js's renderer imports and the game never uses: the built-in materials' shaders,
// shadow maps, environment maps, high dynamic range and VR. The bundler cannot tell that they are unused.

/** What stands in for each of these files of `three/src/renderers`. */
const STAND_INS = {
  // Every program includes this one chunk.
  'shaders/ShaderChunk.js': `import colorspace_pars_fragment from './ShaderChunk/colorspace_pars_fragment.glsl.js';
    export const ShaderChunk = { colorspace_pars_fragment };`,
  'shaders/ShaderLib.js': 'export const ShaderLib = {};',
  'shaders/DFGLUTData.js': 'export function getDFGLUT() {}',
  'webgl/WebGLEnvironments.js': 'export class WebGLEnvironments { get() { return null; } dispose() {} }',
  'webgl/WebGLOutput.js': 'export class WebGLOutput {}',
  'webgl/WebGLShadowMap.js': 'export class WebGLShadowMap { enabled = false; render() {} }',
  'webxr/WebXRManager.js': `import { EventDispatcher } from '../../core/EventDispatcher.js';
    export class WebXRManager extends EventDispatcher {
      enabled = false;
      isPresenting = false;
      getEnvironmentBlendMode() {}
      dispose() {}
    }`,
};

/** A Vite plugin. With it, `ShaderMaterial` is the only material that can be drawn. */
export function trimThree() {
  const unseen = new Set(Object.keys(STAND_INS));
  return {
    name: 'trim-three',
    // The package's usual entry is one file, in which nothing can be replaced.
    config: () => ({ resolve: { alias: [{ find: /^three$/, replacement: 'three/src/Three.js' }] } }),
    load(id) {
      const file = id.split('/three/src/renderers/')[1];
      unseen.delete(file);
      return STAND_INS[file];
    },
    generateBundle() {
      if (unseen.size > 0) this.error(`three.js no longer has ${[...unseen].join(', ')}`);
    },
  };
}
