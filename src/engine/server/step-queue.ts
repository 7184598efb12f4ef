import type { Sequence } from './sequence.ts';
import { WaitingLine } from './waiting-line.ts';

/** A step server's queue. Most of it is bare request numbers, which become sequences at the head. */
export class StepQueue {
  length = 0;
  /** Ahead of the line, the last first. */
  private readonly front: Sequence[] = [];
  private readonly line = new WaitingLine();
  private readonly returning = new Map<number, Sequence>();
  private readonly sequenceOf: (request: number) => Sequence;

  constructor(sequenceOf: (request: number) => Sequence) {
    this.sequenceOf = sequenceOf;
  }

  push(request: number): void {
    this.line.push(request);
    this.length++;
  }

  returnToBack(sequence: Sequence): void {
    this.returning.set(sequence.request, sequence);
    this.push(sequence.request);
  }

  returnToFront(sequence: Sequence): void {
    this.front.push(sequence);
    this.length++;
  }

  head(): Sequence {
    if (this.front.length === 0) this.front.push(this.take(this.line.shift()));
    return this.front[this.front.length - 1];
  }

  dropHead(): void {
    this.front.pop();
    this.length--;
  }

  remove(request: number): Sequence {
    this.length--;
    const place = this.front.findIndex((sequence) => sequence.request === request);
    if (place >= 0) return this.front.splice(place, 1)[0];
    this.line.remove(request);
    return this.take(request);
  }

  private take(request: number): Sequence {
    const returning = this.returning.size > 0 && this.returning.get(request);
    if (returning) this.returning.delete(request);
    return returning || this.sequenceOf(request);
  }
}
