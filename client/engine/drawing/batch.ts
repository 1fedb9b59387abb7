import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  type Material,
  Mesh,
} from 'three';

/** Many copies of one shape in one draw call. Each copy has three `vec4` attributes, whose meaning is up to the shader. */
export class Batch extends Mesh<InstancedBufferGeometry, Material> {
  private readonly buffer: InstancedInterleavedBuffer;

  constructor(shape: BufferGeometry, material: Material, names: [string, string, string], capacity: number) {
    super(new InstancedBufferGeometry(), material);
    this.buffer = new InstancedInterleavedBuffer(new Float32Array(capacity * 12), 12).setUsage(DynamicDrawUsage);
    for (const [name, attribute] of Object.entries(shape.attributes)) this.geometry.setAttribute(name, attribute);
    for (const [index, name] of names.entries())
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, index * 4));
    this.geometry.setIndex(shape.index).instanceCount = 0;
    this.frustumCulled = false;
    this.matrixAutoUpdate = false;
  }

  /** Adds a copy, unless the batch is full. Its second attribute is a colour's red, green and blue, and one more number. */
  put(
    x: number,
    y: number,
    z: number,
    w: number,
    colour: number,
    amount: number,
    a: number,
    b: number,
    c: number,
    d: number,
  ): void {
    const numbers = this.buffer.array;
    let at = this.geometry.instanceCount * 12;
    if (at === numbers.length) return;
    this.geometry.instanceCount++;
    numbers[at++] = x;
    numbers[at++] = y;
    numbers[at++] = z;
    numbers[at++] = w;
    numbers[at++] = (colour >> 16) / 255;
    numbers[at++] = ((colour >> 8) & 255) / 255;
    numbers[at++] = (colour & 255) / 255;
    numbers[at++] = amount;
    numbers[at++] = a;
    numbers[at++] = b;
    numbers[at++] = c;
    numbers[at] = d;
  }

  empty(): void {
    this.geometry.instanceCount = 0;
  }

  upload(): void {
    this.visible = this.geometry.instanceCount > 0;
    if (!this.visible) return;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, this.geometry.instanceCount * 12);
    this.buffer.needsUpdate = true;
  }
}
