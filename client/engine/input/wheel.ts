/** A mouse's notch is about 100 pixels in one event. A trackpad sends a few pixels in each of many. */
const PIXELS_PER_STEP = 50;
const STROKE_GAP_MS = 250;
/** For `deltaMode`: pixels, lines and pages. */
const PIXELS_PER_UNIT = [1, 33, 400];

/** How far a wheel event scrolls down, in pixels. A sideways stroke gives zero. */
export function wheelPixels(event: WheelEvent): number {
  // Firefox changes the unit according to which of these is read first.
  const unit = PIXELS_PER_UNIT[event.deltaMode];
  return Math.abs(event.deltaX) > Math.abs(event.deltaY) ? 0 : event.deltaY * unit;
}

/** Turns scrolling into whole steps, by its distance and not by how many events it took. */
export class WheelSteps {
  private pixels = 0;
  private lastAtMs = 0;

  /** 1 for a step down, -1 for one up, or 0. */
  take(event: WheelEvent): number {
    if (event.timeStamp - this.lastAtMs > STROKE_GAP_MS) this.pixels = 0;
    this.lastAtMs = event.timeStamp;
    this.pixels += wheelPixels(event);
    const step = Math.abs(this.pixels) < PIXELS_PER_STEP ? 0 : Math.sign(this.pixels);
    if (step !== 0) this.pixels = 0;
    return step;
  }
}
