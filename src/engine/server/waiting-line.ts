/** First in, first out. Array.shift copies the whole array, which an overloaded queue cannot afford. */
export class WaitingLine {
  private ring = new Int32Array(64);
  private head = 0;
  length = 0;

  push(request: number): void {
    if (this.length === this.ring.length) this.grow();
    this.ring[(this.head + this.length++) & (this.ring.length - 1)] = request;
  }

  get first(): number {
    return this.ring[this.head];
  }

  /** Searches from the front, where the requests that time out are. */
  remove(request: number): void {
    const { ring } = this;
    let carried = this.shift();
    for (let at = this.head; carried !== request; at = (at + 1) & (ring.length - 1))
      [ring[at], carried] = [carried, ring[at]];
  }

  shift(): number {
    const request = this.first;
    this.head = (this.head + 1) & (this.ring.length - 1);
    this.length--;
    return request;
  }

  private grow(): void {
    const larger = new Int32Array(this.ring.length * 2);
    larger.set(this.ring.subarray(this.head));
    larger.set(this.ring.subarray(0, this.head), this.ring.length - this.head);
    this.ring = larger;
    this.head = 0;
  }
}
