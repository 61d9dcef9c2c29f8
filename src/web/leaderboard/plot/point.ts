/** A model or provider, with both measures out of 100. */
export interface Point {
  name: string;
  region: string;
  scoreId: string;
  capability: number;
  safety: number;
  /** A provider's models. */
  members: Point[];
}
