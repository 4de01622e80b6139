// Keeps a slow answer from overwriting a newer one.

/** A series of requests, of which only the newest counts. */
export class Latest {
  #current = new AbortController();
  #life;

  /** @param {AbortSignal} life ends the series */
  constructor(life) {
    this.#life = life;
    life.addEventListener('abort', () => this.cancel());
  }

  cancel() {
    this.#current.abort();
  }

  /** Cancels the request under way, and returns the signal for the next. */
  next() {
    this.cancel();
    if (!this.#life.aborted) this.#current = new AbortController();
    return this.#current.signal;
  }
}

/**
 * Waits, and throws if the signal was aborted meanwhile.
 * @param {number} ms
 * @param {AbortSignal} signal
 */
export async function wait(ms, signal) {
  await new Promise((resolve) => setTimeout(resolve, ms));
  signal.throwIfAborted();
}
