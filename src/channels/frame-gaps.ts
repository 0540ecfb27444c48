/** Tells a line that has lost frames from one that sends none during silence, and so has a gap in every turn. */
export class FrameGaps {
  private habit: 'unknown' | 'steady' | 'gaps' = 'unknown';
  private inThisTurn = false;

  /** Notes a gap in the open turn, and returns whether it may have lost a word. */
  found(): boolean {
    this.inThisTurn = true;
    return this.habit !== 'gaps';
  }

  turnEnded(): void {
    this.habit = this.inThisTurn && this.habit !== 'steady' ? 'gaps' : 'steady';
    this.inThisTurn = false;
  }

  /** A turn whose end was not heard shows nothing of the line's habit. */
  turnLost(): void {
    this.inThisTurn = false;
  }
}
